"""Search MEDLINE, and cluster and label the result.

The public names load on first use, so that `docclust --help` need not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from docclust.errors import DocclustError
from docclust.records import Collection, Record

if TYPE_CHECKING:
    from docclust.api import cluster
    from docclust.evaluation.metrics import score
    from docclust.representations.concepts import concepts
    from docclust.sources.files import read

__all__ = ["Collection", "DocclustError", "Record", "cluster", "concepts", "read", "score"]

_HOMES = {
    "cluster": "api",
    "concepts": "representations.concepts",
    "read": "sources.files",
    "score": "evaluation.metrics",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docclust' has no attribute {name!r}")
    return getattr(import_module(f"docclust.{_HOMES[name]}"), name)
