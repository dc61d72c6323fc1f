"""Starts the app, from a checkout or from an installed wheel."""

from pathlib import Path

from streamlit.web import cli

PACKAGE = Path(__file__).resolve().parents[1]


def serve(host: str = "127.0.0.1", port: int = 8501) -> None:
    """Serve until interrupted. Streamlit reads its settings from beside the script."""
    packaged = PACKAGE / "_app" / "app.py"
    script = packaged if packaged.exists() else PACKAGE.parent / "app.py"
    shown = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else host
    options = {"server.address": host, "server.port": port, "browser.serverAddress": shown}
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(script), *flags], prog_name="streamlit", standalone_mode=False)
