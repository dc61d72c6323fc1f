"""Where data is kept, and the NCBI credentials."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The data folder, created on first use."""
    chosen = os.environ.get("DOCCLUST_HOME")
    path = Path(chosen).expanduser() if chosen else user_data_path("docclust", appauthor=False)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@dataclass(frozen=True)
class Credentials:
    """What identifies this installation to NCBI."""

    email: str = ""
    api_key: str = field(default="", repr=False)


def saved_credentials() -> Credentials:
    """The credentials entered on the Settings page, which shows a damaged file as none."""
    try:
        return Credentials(**json.loads((home() / "ncbi.json").read_bytes()))
    except FileNotFoundError, TypeError, ValueError:
        return Credentials()


def save_credentials(chosen: Credentials) -> None:
    write_atomically(home() / "ncbi.json", json.dumps(asdict(chosen)).encode())


def credentials() -> Credentials:
    """The credentials in force: the environment's, or else the saved ones."""
    saved = saved_credentials()
    return Credentials(
        os.environ.get("NCBI_EMAIL", "").strip() or saved.email,
        os.environ.get("NCBI_API_KEY", "").strip() or saved.api_key,
    )
