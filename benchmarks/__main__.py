"""Reproduces the figures in docs/, on the sample library or on any records files."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import docclust
from benchmarks import browser, clustering, handling, library, mapping, quality
from benchmarks.common import show
from docclust.settings import home
from docclust.sources import sample


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "quality": lambda: quality.quality(records, given.suites),
        "clustering": lambda: clustering.beside_scikit_learn(records, given.sizes),
        "methods": lambda: clustering.every_method(records, given.sizes),
        "map": lambda: mapping.beside_umap(records, given.sizes),
        "handling": lambda: handling.handling(records, given.sizes),
        "browser": lambda: browser.clicks(records, given.sizes),
        "sessions": lambda: browser.sessions(records, given.minutes),
        "library": lambda: show(
            "The library", ["", ""], library.measure(given.library, home()).items()
        ),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="records; the sample by default")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000, 158_000])
    parser.add_argument("--suites", type=Path, help="answer keys, as benchmarks/quality.py says")
    parser.add_argument("--minutes", type=int, default=10, help="how long the sessions run")
    parser.add_argument("--library", type=int, default=1_000_000, help="the library's size")
    given = parser.parse_args()
    records = docclust.read(*(given.files or sample.files()))
    for name in given.only:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["DOCCLUST_HOME"] = str(Path(scratch, "home"))
            parts[name]()


if __name__ == "__main__":
    main()
