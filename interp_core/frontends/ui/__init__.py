"""The pieces that the Streamlit pages are laid out from."""
