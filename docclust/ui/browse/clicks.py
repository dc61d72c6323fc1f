"""Clicks on the panels and the map, each handled once and in order.

Streamlit drops a widget's event when another rerun overtakes it, and the overtaken run goes on
for a moment beside the new one. A tick lost in that way would change what the next Gather takes.
So the browser numbers its clicks and repeats them until they are acknowledged here.

They travel as the component's state. A trigger would not do: two overlapping runs can freeze its
value for good, after which the page hears no click.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

_JS = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass
class Inbox:
    """Its name keeps a session begun by a restart from acting on the last one's clicks again."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    handled: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, clicks: list[dict[str, Any]], handle: Callable[..., None]) -> None:
        with self.lock:
            for click in clicks:
                if click["id"] > self.handled:
                    self.handled = click["id"]
                    handle(click["scope"], *click["event"])


def receive(handle: Callable[..., None]) -> None:
    """Call `handle(scope, name, *arguments)` for each new click, and acknowledge it."""
    inbox = _inbox()
    sent = st.session_state.get("clicks", {}).get("clicks") or {}
    inbox.take(sent.get(inbox.name, []), handle)
    # Registered on each use, because registrations last only as long as one Streamlit runtime.
    mount = st.components.v2.component("clicks", js=_JS)
    data = {"inbox": inbox.name, "handled": inbox.handled}
    mount(key="clicks", data=data, on_clicks_change=lambda: None)


def handled() -> int:
    """The number of the last click that has had its effect."""
    return _inbox().handled


def _inbox() -> Inbox:
    return st.session_state.setdefault("inbox", Inbox())
