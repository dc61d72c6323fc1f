"""Clickable HTML as one element.

Hundreds of Streamlit widgets take a second to redraw; a panel ticks at once, and redraws in a few
milliseconds. `tag` escapes whatever it did not make itself, so users' text stays text.
"""

import html
import json
from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

_ROOT = '<div class="panel"></div>'
_CSS = Path(__file__).with_suffix(".css").read_text("utf-8")
_JS = Path(__file__).with_suffix(".js").read_text("utf-8")


class Html(str):
    """Markup that is safe as it stands."""


def tag(name: str, *children: object, event: tuple[object, ...] = (), **attributes: object) -> Html:
    """An element, named as in CSS: "li.row.muted". A click on it reports the event, if any.

    Children and attributes that are None or False are left out.
    """
    element, *classes = name.split(".")
    attributes |= {
        "class": " ".join(classes) or None,
        "data-event": json.dumps(event) if event else None,
    }
    written = "".join(
        f' {key.replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{element}{written}>{join(*children)}" + f"</{element}>" * (element != "input"))


def join(*parts: object) -> Html:
    shown = (part for part in parts if part is not None and part is not False)
    return Html("".join(p if isinstance(p, Html) else html.escape(str(p)) for p in shown))


def panel(key: str, content: Html, scope: str, on: Mapping[str, Callable[..., None]]) -> None:
    """Show some HTML. Clicks made while it showed another scope, such as another level, lapse."""
    mark = f"{key} handled"

    def handle() -> None:
        for click in st.session_state[key].get("clicks") or ():
            if click["id"] > st.session_state.get(mark, 0):
                st.session_state[mark] = click["id"]
                name, *arguments = click["event"]
                if click["scope"] == scope and name in on:
                    on[name](*arguments)

    data = {"html": content, "scope": scope, "handled": st.session_state.get(mark, 0)}
    # Registered on each use, because registrations last only as long as one Streamlit runtime.
    mount = st.components.v2.component("panel", html=_ROOT, css=_CSS, js=_JS)
    mount(key=key, data=data, on_clicks_change=handle)
