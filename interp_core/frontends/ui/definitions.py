"""Choose where a language's definitions come from: a dictionary, and perhaps a language model."""

import tempfile
from dataclasses import replace
from pathlib import Path

import streamlit as st

from interp_core.foundations import limits, paths
from interp_core.foundations.chat import KEY_VARIABLE, ChatModel
from interp_core.foundations.choices import change_choices, load_choices
from interp_core.foundations.downloads.resumable import Remote
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import changes, waiting
from interp_core.frontends.ui.server import action, is_shared, show_error, workspace
from interp_core.frontends.ui.text import inert
from interp_core.senses.references import library
from interp_core.senses.references.wiktionary import EDITIONS, NAME, edition_of
from interp_core.text.languages import language_name
from interp_core.text.resources import has_wordnet

_SLOT = "reference"
_UPLOADER = "reference-file"


def _look_up(lang: str) -> None:
    st.session_state[f"edition:{lang}"] = edition_of(lang)


def _download(edition: Remote, lang: str) -> None:
    waiting.start_kept(_SLOT, lang, lambda job: library.use_wiktionary(edition, lang, job.report))


def _take_in(lang: str) -> None:
    file = st.session_state.get(changes.current_key(_UPLOADER))
    if file is None:
        return

    def work(job: Job) -> object:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, paths.slug(file.name))
            path.write_bytes(file.getvalue())
            return library.use_file(path, lang, report=job.report)

    changes.renew(_UPLOADER)
    waiting.start_kept(_SLOT, lang, work)


def _offer_wiktionary(lang: str) -> None:
    """Nothing is asked of the server until the user asks, and then only the size."""
    edition = st.session_state.get(f"edition:{lang}")
    if edition is None:
        st.button(f"Get {NAME}…", help="From kaikki.org.", on_click=action(_look_up, lang))
    else:
        title = f"Download {NAME} ({edition.size / 1e6:,.0f} MB)"
        st.button(title, type="primary", on_click=action(_download, edition, lang))


def _choose_dictionary(lang: str) -> None:
    chosen = library.reference_of(workspace(), lang)
    built_in = "WordNet" if has_wordnet(lang) else "WordNet, which is in English"
    name = f"{chosen.name} ({chosen.licence})" if chosen else built_in
    st.markdown(f"**The dictionary for {inert(language_name(lang))}** is {inert(name)}.")
    with st.container(horizontal=True):
        if lang in EDITIONS and not (chosen and chosen.name == NAME):
            _offer_wiktionary(lang)
        if chosen:
            st.button("Use WordNet again", on_click=action(library.use_none, lang))
    st.file_uploader(
        "Or use a file: wiktextract’s, TEI, LIFT or a table",
        key=changes.current_key(_UPLOADER),
        max_upload_size=limits.MAX_UPLOAD_MB,
        on_change=action(_take_in, lang),
    )


def _keep_chat_model(*, is_used: bool) -> None:
    state = st.session_state
    chosen = ChatModel(state["chat-url"].strip(), state["chat-name"].strip()) if is_used else None
    change_choices(workspace(), lambda choices: replace(choices, chat_model=chosen))


def _choose_chat_model() -> None:
    if chat_model := load_choices(workspace()).chat_model:
        st.markdown(f"**A language model drafts the rest.** {inert(chat_model.notice)}")
        st.button("Stop using it", on_click=action(_keep_chat_model, is_used=False))
        return
    with st.form("chat-model", border=False):
        st.markdown("**A language model** can draft the rest, if you have one.")
        with st.container(horizontal=True, wrap=False):
            st.text_input("Endpoint", placeholder="http://localhost:11434/v1", key="chat-url")
            st.text_input("Its model’s name", key="chat-name")
        st.caption(
            "For each card with no definition, the word and a few of its sentences will be sent "
            f"to that endpoint. A key is read from `{KEY_VARIABLE}`."
        )
        st.form_submit_button("Use it", on_click=action(_keep_chat_model, is_used=True))


def choose_definitions(lang: str) -> None:
    """Show the menu, to the machine's owner, and how a dictionary's import is going."""
    if is_shared():
        return
    with st.popover("Choose definitions", type="tertiary"), st.container(width=480):
        _choose_dictionary(lang)
        _choose_chat_model()
    with st.container():
        if job := waiting.kept_job(_SLOT):
            version = job.version
            if not job.finished.is_set():
                waiting.watch(job, version)
            elif job.error:
                show_error(job.error)
                waiting.stop_kept(_SLOT)
