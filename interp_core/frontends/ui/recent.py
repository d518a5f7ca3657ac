"""The addresses that the server has set and the browser may not have heard of yet.

The browser sends its own address with every act, which would undo a change still on its way.
"""

import streamlit as st

Parameters = dict[str, list[str]]
_RECENT = "recent addresses"
_MOST_RECENT = 20


def parameters() -> Parameters:
    """The address's parameters, as the browser last sent them."""
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _trail() -> list[Parameters]:
    sent = parameters()
    recent = st.session_state.get(_RECENT, [])
    return recent[-_MOST_RECENT:] if sent in recent else [sent]


def latest() -> Parameters:
    """The parameters, with the changes that are still on their way to the browser."""
    return dict(_trail()[-1])


def go_to(new: Parameters) -> None:
    """Set the address, and remember that it was set."""
    st.session_state[_RECENT] = [*_trail(), new]
    st.query_params.from_dict(new)


def catch_up() -> None:
    """Take the latest address.

    For controls and timers only: after Back, an earlier one is meant.
    """
    if (wanted := latest()) != parameters():
        st.query_params.from_dict(wanted)


def rerun() -> None:
    """Draw the page again, for a timer that has news."""
    catch_up()
    st.rerun()


def forget_if_left() -> None:
    """Forget the recent addresses after Back, or a link."""
    if st.session_state.get(_RECENT, [])[-1:] != [parameters()]:
        st.session_state[_RECENT] = []
