"""The parts of the Settings page: NCBI's credentials, the MeSH edition and the local library."""

import os
import re

import streamlit as st

from docclust import settings
from docclust.errors import DocclustError
from docclust.mesh.thesaurus import thesaurus
from docclust.mesh.update import update
from docclust.sources import sample
from docclust.sources.library import Library
from docclust.ui import jobs, text


def ncbi() -> None:
    """What is saved is never sent back to the browser."""
    st.subheader("NCBI account", anchor=False)
    st.caption(
        "Both are optional. NCBI writes to the address if there is a problem, and a key raises its "
        "limit from 3 requests a second to 10. Neither is shown again."
    )
    saved = settings.saved_credentials()
    with st.form("ncbi", border=False):
        st.text_input("E-mail address", key="email", placeholder=_state(saved.email, "NCBI_EMAIL"))
        st.text_input(
            "API key",
            key="api_key",
            type="password",
            placeholder=_state(saved.api_key, "NCBI_API_KEY"),
        )
        with st.container(horizontal=True):
            st.form_submit_button("Save", type="primary", on_click=_save)
            st.form_submit_button(
                "Remove both", on_click=_remove, disabled=not (saved.email or saved.api_key)
            )
    if problem := st.session_state.pop("ncbi_problem", ""):
        st.error(problem)


def mesh() -> None:
    st.subheader("MeSH", anchor=False)
    status = st.empty()
    st.caption(
        "The shipped table is compact. NLM's full current edition has newer headings and more "
        "wordings. Saved searches still open after an update."
    )
    download = st.button("Download the current edition", icon=":material/download:")
    path = _path_form("mesh", "Or a descriptor file on this machine", "desc2026.gz", "Install")
    if (download or path) and (edition := jobs.run("Updating MeSH", lambda p: update(path, p))):
        st.success(f"Installed MeSH {text.markdown(edition)}.")
    try:
        status.metric("Edition in use", thesaurus().edition)
    except DocclustError as error:
        jobs.show_failure(error)


def library() -> None:
    st.subheader("Local library", anchor=False)
    status = st.empty()
    st.caption(
        "It is searched with no network. It takes NLM's baseline and update files, and any export "
        "that the Search page takes."
    )
    own = Library()
    loaded = set(sample.NAMES) <= set(own.files())
    wants_sample = st.button("Load the sample", icon=":material/library_add:", disabled=loaded)
    path = _path_form("library", "A file or folder on this machine", "pubmed/baseline", "Add")
    if path or wants_sample:
        added = jobs.run("Adding", lambda p: own.add([path] if path else sample.files(), p))
        if added:
            st.success("  \n".join(map(text.markdown, str(added).splitlines())))
    status.metric("Records", f"{own.count():,}")


def data_folder() -> None:
    folder = text.markdown(str(settings.home()))
    st.caption(
        f"Settings, saved searches and the library are kept in {folder}. "
        "The light or dark theme is chosen in the ⋮ menu."
    )


def _path_form(key: str, label: str, example: str, action: str) -> str | None:
    """A path once it is submitted, without the quotes that file managers put around it."""
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        path = st.text_input(label, placeholder=example).strip().strip("\"'")
        return path if st.form_submit_button(action) and path else None


def _state(saved: str, variable: str) -> str:
    if os.environ.get(variable, "").strip():
        return f"Set by {variable}, which comes first"
    return "Saved. Type to replace it" if saved else "Not set"


def _save() -> None:
    """An empty box leaves what was saved. After a mistake, what was typed stays to be mended."""
    email, key = (st.session_state[name].strip() for name in ("email", "api_key"))
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        st.session_state["ncbi_problem"] = "That is not an e-mail address, so nothing was saved."
    elif not re.fullmatch(r"[!-~]*", key):
        st.session_state["ncbi_problem"] = (
            "A key has no spaces or accents, so nothing was saved. Copy it again from your NCBI "
            "account's settings."
        )
    elif email or key:
        saved = settings.saved_credentials()
        settings.save_credentials(settings.Credentials(email or saved.email, key or saved.api_key))
        _done("Saved.")


def _remove() -> None:
    settings.save_credentials(settings.Credentials())
    _done("Removed.")


def _done(message: str) -> None:
    st.session_state.update(email="", api_key="")
    st.toast(message)
