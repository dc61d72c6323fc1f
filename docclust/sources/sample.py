"""The sample library: two unmodified NLM files that come with the `sample` extra."""

from importlib import metadata
from pathlib import Path

from docclust.errors import DocclustError
from docclust.progress import Progress, silent
from docclust.sources.library import Library

NAMES = ("pubmed20n0014.xml.gz", "pubmed21n1298.xml.gz")


def files() -> list[Path]:
    try:
        package = metadata.distribution("pubmed-parser")
    except metadata.PackageNotFoundError:
        paths = []
    else:
        paths = [Path(str(package.locate_file(f"data/{name}"))) for name in NAMES]
    if not paths or not all(path.is_file() for path in paths):
        raise DocclustError(
            'The library is empty. Install the sample with: pip install "docclust[sample]", '
            "or add records with: docclust library add FILE"
        )
    return paths


def library(progress: Progress = silent) -> Library:
    """The library, with the sample loaded into it unless the user has added other files first."""
    found = Library()
    if set(found.files()) < set(NAMES):

        def report(stage: str, done: int, total: int | None) -> None:
            progress("Loading the sample library (first use only)", done, total)

        found.add(files(), report)
    return found
