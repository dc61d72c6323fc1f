"""The work around clustering: reading, tagging, exporting, saving, reopening and the commands."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import docclust
from benchmarks.common import of_size, show_by_size, timed
from docclust.records import Collection, Record
from docclust.representations.corpus import Corpus
from docclust.settings import home
from docclust.sources.export import export
from docclust.workspace import Workspace

REOPEN = (
    "import sys, time; from docclust.workspace import Workspace; started = time.perf_counter();"
    "Workspace.open(sys.argv[1], 'local'); print(time.perf_counter() - started)"
)


def handling(records: Sequence[Record], sizes: Sequence[int]) -> None:
    def measure(size: int) -> dict[str, float]:
        chosen = of_size(records, size)
        corpus, times = Corpus.of(chosen), {}
        times["tokenise and count words"], _ = timed(lambda: corpus.words)
        times["tag and count MeSH"], _ = timed(lambda: corpus.concepts)
        for form in ("jsonl", "csv", "ris", "medline"):
            times[f"export {form}"], _ = timed(_write, chosen, form, home() / form)
            times[f"read {form}"], _ = timed(docclust.read, home() / form)
        times["save"], saved = timed(Workspace.create, Collection(chosen), "local")
        times["reopen after a restart"] = float(_python("-c", REOPEN, saved.id))
        times["`docclust --help`"], _ = timed(_python, "-m", "docclust", "--help")
        command = "-m", "docclust", "cluster", str(home() / "jsonl")
        times["`docclust cluster`"], _ = timed(_python, *command)
        return times

    measure(500)
    show_by_size("Seconds around clustering", sizes, measure)


def _write(records: list[Record], form: str, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(export(records, form))


def _python(*arguments: str) -> bytes:
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).stdout
