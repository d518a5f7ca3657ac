"""The options of Streamlit's controls that the pages may set."""

from typing import Literal, TypedDict


class Look(TypedDict, total=False):
    """Of any control."""

    width: int | Literal["stretch"]
    label_visibility: Literal["visible", "collapsed"]


class TextLook(Look, total=False):
    """Of a text box."""

    placeholder: str
    icon: str


class ButtonLook(TypedDict, total=False):
    """Of a button."""

    key: str
    type: Literal["primary", "secondary", "tertiary"]
    icon: str
    help: str
    shortcut: str | None
    disabled: bool
