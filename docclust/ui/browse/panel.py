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


def panel(
    key: str, content: Html, scope: str, width: Literal["stretch", "content"] = "stretch"
) -> None:
    """Show some HTML. Its clicks reach `clicks.receive` while that has the same scope."""
    data = {"html": content, "scope": scope, "handled": clicks.handled()}
    mount = st.components.v2.component("panel", html=_ROOT, css=_CSS, js=_JS)
    mount(key=key, data=data, width=width)
