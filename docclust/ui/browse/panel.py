"""Clickable HTML as one element.

Hundreds of Streamlit widgets take a second to redraw; a panel ticks at once, and redraws in a few
milliseconds. `tag` escapes whatever it did not make itself, so users' text stays text.
"""

import html
import json
from pathlib import Path
from typing import Literal

import streamlit as st

from docclust.ui.browse import clicks

type Width = Literal["stretch", "content"]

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


def panel(key: str, content: Html, scope: str, width: Width = "stretch") -> None:
    """Show some HTML. Its clicks reach `clicks.receive`, with the scope that it was drawn in."""
    _mount("panel", tag("div.panel"), key, content, scope, width)


def drawer(title: str, content: Html, scope: str) -> None:
    """A panel over the page, open while it has content. Closing it reports a `read` of None.

    Streamlit's own dialog would close and open again with every rerun of the page.
    """
    frame = tag("dialog", tag("div.panel", tabindex=-1, autofocus=""), aria_label=title)
    _mount("drawer", frame, "drawer", content, scope, "stretch")


def _mount(name: str, frame: str, key: str, content: Html, scope: str, width: Width) -> None:
    data = {"html": content, "scope": scope, "handled": clicks.handled()}
    st.components.v2.component(name, html=frame, css=_CSS, js=_JS)(key=key, data=data, width=width)
