"""Label the words of a text, correct the labels and export them."""
