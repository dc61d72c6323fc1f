"""Where workspaces are kept. Nothing heavy is imported, since the first page lists them."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from docclust.browsing.store import MISSING, Store
from docclust.errors import DocclustError, InputError
from docclust.records import Origin
from docclust.settings import home


@dataclass(frozen=True)
class Saved:
    """A workspace as it is listed."""

    id: str
    name: str
    size: int
    used: datetime
    origin: Origin


def recent(owner: str) -> list[Saved]:
    """Someone's workspaces, the last changed first. One that will not open is still listed."""
    found = []
    for path in _folder(owner).glob("*.sqlite"):
        try:
            origin, size, _ = Store(path).about()
        except DocclustError:
            origin, size = Origin("A search that cannot be opened"), 0
        with suppress(FileNotFoundError):  # deleted in another tab
            used = datetime.fromtimestamp(path.stat().st_mtime)
            found.append(Saved(path.stem, origin.name, size, used, origin))
    return sorted(found, key=lambda saved: saved.used, reverse=True)


def delete(id: str, owner: str) -> None:
    path = path_of(id, owner)
    path.unlink(missing_ok=True)
    path.with_suffix(".sqlite-journal").unlink(missing_ok=True)


def _folder(owner: str) -> Path:
    return home() / "workspaces" / hashlib.sha256(owner.encode()).hexdigest()[:32]


def path_of(id: str, owner: str) -> Path:
    """Each owner has a folder, so another's id leads nowhere."""
    if not re.fullmatch(r"[0-9a-f]{32}", id):
        raise InputError(MISSING)
    return _folder(owner) / f"{id}.sqlite"
