"""Starts the app, from a checkout or from an installed wheel."""

from contextlib import suppress
from pathlib import Path

from streamlit.web import cli

from docclust.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]


def serve(host: str = "127.0.0.1", port: int = 8501) -> None:
    """Serve until interrupted. Streamlit reads its settings from beside the script."""
    packaged = PACKAGE / "_app" / "app.py"
    script = packaged if packaged.exists() else PACKAGE.parent / "app.py"
    shown = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else host
    options = {"server.address": host, "server.port": port, "browser.serverAddress": shown}
    flags = [f"--{name}={value}" for name, value in options.items()]
    context = cli.main.make_context("streamlit", ["run", str(script), *flags])
    try:
        with context, suppress(KeyboardInterrupt):
            cli.main.invoke(context)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}: {error.strerror}. Give one of this machine's addresses, "
            "or 0.0.0.0 for all of them."
        ) from error
