"""Show users' text as text: never as Markdown, mathematics or HTML."""

import html
import re
from collections.abc import Callable, Iterable
from typing import Unpack

import streamlit as st

from interp_core.foundations.paths import slug
from interp_core.foundations.use import Use
from interp_core.frontends.ui.looks import ButtonLook
from interp_core.senses.dictionaries.entry import in_words
from interp_core.senses.inventory import ListedSense

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_REACH = 220  # characters on either side of a word
_ARTICLE = re.compile(r"https://[a-z-]+\.wikipedia\.org/")


def inert(text: str) -> str:
    """Markdown that shows `text` as it is. Paired backticks make code, which is inert too."""
    parts = re.split(r"(`[^`\n]+`)", " ".join(text.split()))
    parts[::2] = [_PUNCTUATION.sub(lambda match: "\\" + match[0], part) for part in parts[::2]]
    # Streamlit finds emoji codes and links after escapes are gone; a word joiner breaks them up.
    parts[::2] = [re.sub(r"(\\:|\\@|www)(?=\S)", "\\1\u2060", part) for part in parts[::2]]
    return "".join(parts)


def marked(use: Use) -> str:
    """HTML for a sentence with its word highlighted."""
    before = use.text[: use.start]
    after = use.text[use.end :]
    if len(before) > _REACH:
        before = "…" + re.sub(r"^\S{0,20}\s", "", before[-_REACH:])
    if len(after) > _REACH:
        after = re.sub(r"\s\S{0,20}$", "", after[:_REACH]) + "…"
    word = f"<mark>{html.escape(use.word)}</mark>" if use.word else ""
    return f"{html.escape(before)}{word}{html.escape(after)}"


def _link(use: Use) -> str:
    """Only to Wikipedia: an uploaded file's column could lead anywhere."""
    url = use.fields.get("url", "")
    title = use.fields.get("title", "article")
    link = f' <small><a href="{html.escape(url)}" target="_blank">{html.escape(title)}</a></small>'
    return link if _ARTICLE.match(url) else ""


def sentence_list(uses: Iterable[Use], notes: Iterable[str] = ()) -> str:
    """HTML for some uses, each with a small note after it."""
    remaining = iter(notes)
    items = (
        f'<li dir="auto">{marked(use)} <small>{html.escape(next(remaining, ""))}</small>'
        f"{_link(use)}</li>"
        for use in uses
    )
    return f'<ul class="sa-sentences">{"".join(items)}</ul>'


def introduce(title: str, sentence: str) -> None:
    """Show a page's title, and the one sentence that says what it is for."""
    st.html(f'<div class="sa-head"><h1>{title}</h1><p>{sentence}</p></div>')


def first_of(shown: int, total: int, rest: str = "The CSV has them all.") -> None:
    """Say that a list is cut short, if it is."""
    if shown < total:
        st.caption(f"The first {shown:,} of {total:,}. {rest}")


def confirm_removal(name: str, key: str, remove: Callable[[], None]) -> None:
    """Show a Remove button that asks once more.

    Keyed by the thing, so that the open confirmation cannot pass to the next one in a list.
    """
    with st.popover("Remove", type="tertiary", key=f"confirm:{key}"):
        st.button(inert(f"Delete “{name}” for good"), key=f"remove:{key}", on_click=remove)


def offer(
    title: str,
    content: Callable[[], bytes | str],
    *name: object,
    ending: str,
    **look: Unpack[ButtonLook],
) -> None:
    """Show a download whose name, made of the parts of `name`, tells it from others."""
    parts = (slug(str(part)).replace("--", "-")[:40] for part in name if part)
    st.download_button(title, content, f"{'-'.join(parts)}.{ending}", on_click="ignore", **look)


def offer_methods(paragraph: Callable[[], str], *name: object) -> None:
    """Show the download of a paragraph that says how a result was made."""
    hint = "The version, model, corpus and options, to paste into a paper."
    offer("Methods paragraph", paragraph, *name, "methods", ending="txt", help=hint)


def definition_html(sense: ListedSense | None) -> str:
    """Show a sense's definition, with who wrote it on hover."""
    if sense is None or not sense.definition:
        return ""
    credit = html.escape(f"Defined by {in_words(sense.credit)}")
    return f'<p class="sa-gloss" dir="auto" title="{credit}">{html.escape(sense.definition)}</p>'


def credit_definitions(credits: Iterable[str | None]) -> None:
    """Say once, under some cards, who wrote their definitions."""
    if authors := [in_words(each) for each in dict.fromkeys(credits) if each]:
        st.caption(inert(f"Definitions: {'; '.join(authors)}."))
