"""Who is at the browser: the machine's own user, or one of a shared server's visitors."""

import hashlib
import os
import re
import secrets
from collections.abc import Mapping
from ipaddress import ip_address

import streamlit as st

LOCAL = "local"
COOKIE = "docclust_visitor"
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_shared() -> bool:
    """Whether this page is being served to someone who may not be the machine's user."""
    return is_guest(st.context.headers)


def owner() -> str:
    """Whose saved work this is. A visitor's name is a hash, so the disk holds no cookie."""
    if not is_shared():
        return LOCAL
    # Kept for the session, so that a browser that refuses cookies is one visitor until it reloads.
    secret = st.session_state.setdefault("visitor", token(st.context.cookies))
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def token(cookies: Mapping[str, str]) -> str:
    """The visitor's secret, or a new one if they bring none that we could have made."""
    brought = cookies.get(COOKIE, "")
    return brought if re.fullmatch(r"[0-9a-f]{64}", brought) else secrets.token_hex(32)


def is_guest(headers: Mapping[str, str]) -> bool:
    """Whether a request may come from another machine, directly or through a proxy."""
    proxied = any(header in headers for header in PROXY_HEADERS)
    return proxied or listens_beyond_loopback() or bool(public_names())


def public_names() -> list[str]:
    """The host names under which others reach this server, from DOCCLUST_HOSTS."""
    return os.environ.get("DOCCLUST_HOSTS", "").lower().replace(",", " ").split()


def listens_beyond_loopback() -> bool:
    return not is_loopback(st.get_option("server.address") or "")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
