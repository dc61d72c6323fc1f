"""The local library at any size, built from renumbered copies of the sample.

python -m benchmarks.library 1000000
"""

import gzip
import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from docclust.records import Search
from docclust.sources import sample
from docclust.sources.library import Library
from docclust.sources.library_files import Source, pieces, sources
from docclust.sources.query_fts import Translation

QUERIES = (
    "asthma[ti]",
    "breast cancer",
    "covid-19 AND vaccin* AND 2021[dp]",
    "heart diseases/therapy[mh]",
    "cancer",
    "humans[mh]",
    "animals[mh]",
)
TAKEN = 1000

_END = b"</PubmedArticle>"
_PMID = re.compile(rb'(<PMID Version="\d+">)(\d+)')


def measure(size: int, folder: Path) -> dict[str, float]:
    """Build a library of `size` entries in an empty folder, and time that and some searches."""
    library = Library(folder)
    paths = list(_write_copies(size, folder))
    before = os.times()
    library.add(paths)
    spent = [after - earlier for after, earlier in zip(os.times(), before, strict=True)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "records": library.count(),
        "add: wall s": spent[4],
        "add: writer CPU s": spent[0] + spent[1],
        "add: workers CPU s": spent[2] + spent[3],
        "add: writer peak MB": peak / (1e6 if sys.platform == "darwin" else 1e3),
        "disk MB": library.path.stat().st_size / 1e6,
        **dict(_searches(library)),
    }


def _searches(library: Library) -> Iterator[tuple[str, float]]:
    """The CPU time to count the matches and read the best of them, as the best of three runs."""
    for query in QUERIES:
        times = []
        for _ in range(3):
            started = time.process_time()
            translated = Translation(Search(query))
            matched, keys = library.find(translated.expression, translated.ranking, TAKEN)
            list(library.records(keys))
            times.append(time.process_time() - started)
        yield f"{query} ({matched:,} matches): CPU s", min(times)


def _write_copies(size: int, folder: Path) -> Iterator[Path]:
    originals = sources(sample.files())
    for number in count():
        path = folder / f"pubmed99n{number + 1:04}.xml.gz"
        copy, which = divmod(number, len(originals))
        with gzip.open(path, "wb", compresslevel=1) as file:
            file.write(b"<PubmedArticleSet>")
            for article in _renumbered(originals[which], copy * 100_000_000):
                file.write(article)
                if not (size := size - 1):
                    break
            file.write(b"</PubmedArticleSet>")
        yield path
        if not size:
            return


def _renumbered(source: Source, offset: int) -> Iterator[bytes]:
    for piece in pieces(source):
        for article in piece.xml.split(b"<PubmedArticle>")[1:]:
            whole = b"<PubmedArticle>" + article[: article.rindex(_END) + len(_END)]
            yield _PMID.sub(lambda pmid: b"%s%d" % (pmid[1], int(pmid[2]) + offset), whole, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, value in measure(int(sys.argv[1]), Path(scratch)).items():
            print(f"{name:<64}{value:>14,.2f}")
