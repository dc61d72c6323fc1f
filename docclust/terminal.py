"""What the commands print: results to standard output, all else to standard error."""

import gzip
import json
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from docclust.algorithms.registry import ALGORITHMS
from docclust.errors import InputError
from docclust.progress import Meter, Progress
from docclust.records import Collection
from docclust.representations.catalogue import REPRESENTATIONS

if TYPE_CHECKING:
    from docclust.browsing.clusters import Clustering
    from docclust.evaluation.compare import Result

NO_CLUSTER = "In no cluster"

_EXTENSIONS = {".nbib": "medline", ".medline": "medline", ".htm": "html", ".pmids": "pmids"} | {
    f".{name}": name
    for name in ("jsonl", "json", "csv", "ris", "html", "tsv", "xlsx", "xls", "bib", "xml", "pdf")
}
"""The form that an extension promises, whether or not docclust writes it."""


def catalogue() -> str:
    """The help on algorithms and representations, from their declarations."""
    lines = ["\b", "Algorithms, with the parameters that --set takes:"]
    for algorithm in ALGORITHMS.values():
        limit = f" Up to {algorithm.max_records:,} records." if algorithm.max_records else ""
        lines += _entry(f"  {algorithm.name}", algorithm.description + limit)
        for parameter in algorithm.parameters:
            choices = f" ({', '.join(parameter.choices)})" if parameter.choices else ""
            name = f"    {parameter.name}={parameter.default}"
            lines += _entry(name, parameter.description + choices)
    lines += ["", "\b", "Representations:"]
    for name, description in REPRESENTATIONS.items():
        lines += _entry(f"  {name}", description)
    return "\n".join(lines)


def _entry(name: str, description: str) -> list[str]:
    return textwrap.wrap(description, 78, initial_indent=f"{name:22}", subsequent_indent=" " * 22)


def tell(*messages: str) -> None:
    for message in messages:
        print(_printable(message), file=sys.stderr)


@contextmanager
def progress() -> Iterator[Progress]:
    """Progress on one line of a terminal, or a line now and then in a log."""
    meter, live, shown = Meter("Working"), sys.stderr.isatty(), time.monotonic()

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal shown
        meter(stage, done, total)
        if time.monotonic() - shown > (0.1 if live else 5) or (live and total is None and not done):
            shown = time.monotonic()
            line = _printable(meter.reading()[1])
            sys.stderr.write(f"\r{line}\x1b[K" if live else f"{line}\n")

    try:
        yield report
    finally:
        sys.stderr.write("\r\x1b[K" if live else "")


def write(pieces: Iterable[bytes], output: Path | None) -> None:
    """A file is opened only once its content is ready, so that a failure leaves it as it was."""
    if output is None or output == Path("-"):
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
    else:
        content = b"".join(pieces)
        output.write_bytes(gzip.compress(content, 6) if output.suffix.lower() == ".gz" else content)


def form_for(output: Path | None, forms: Sequence[str], option: str) -> str:
    """The one of a command's forms that a file's extension names, or else the first."""
    name = output.name.lower().removesuffix(".gz") if output else ""
    named = _EXTENSIONS.get(Path(name).suffix, forms[0])
    if named == "json" and "jsonl" in forms:
        return "jsonl"
    if named not in forms:
        raise InputError(
            f"This command cannot write {Path(name).suffix} files. Use another extension, or give "
            f"{option} with one of: {', '.join(forms)}."
        )
    return named


def write_records(records: Collection, form: str, output: Path | None) -> None:
    from docclust.sources.export import export

    write(export(records, form), output)
    if form == "pmids" and (lacking := sum(not record.pmid for record in records)):
        tell(f"Left out {lacking:,} with no PMID.")


def write_clustering(
    records: Collection, result: Clustering, form: str, output: Path | None
) -> None:
    if not result.clusters and len(result.unusable) == len(records):
        raise InputError(
            "No record has usable text for this representation. Use words; or, if the file has "
            "only PMIDs, fetch their records with --complete from a source that has them."
        )
    if form == "html":
        from docclust.ui.report import html_report

        write([html_report(records, result).encode()], output)
    elif form == "csv":
        from docclust.sources.export import export

        labels = [*(cluster.label for cluster in result.clusters), NO_CLUSTER]
        write(export(records, "csv", [labels[number] for number in result.assignments]), output)
    elif form == "json":
        write([_json(_clustering_as_data(records, result))], output)
    else:
        rows = [[f"{len(c.members):,}", c.label, ", ".join(c.terms[:5])] for c in result.clusters]
        left_over = int((result.assignments < 0).sum()) - len(result.unusable)
        for size, name in ((left_over, NO_CLUSTER), (len(result.unusable), "No usable text")):
            rows += [[f"{size:,}", f"({name})", ""]] if size else []
        write([_table(["Records", "Cluster", "Key terms"], rows)], output)


def _clustering_as_data(records: Collection, result: Clustering) -> dict[str, object]:
    method = result.method
    return {
        "algorithm": method.algorithm,
        "representation": result.space.representation,
        "facet": method.facet,
        "seed": method.seed,
        "k": len(result.clusters),
        "clusters": [
            {
                "label": cluster.label,
                "size": len(cluster.members),
                "terms": cluster.terms,
                "concepts": cluster.concepts,
                "members": cluster.members.tolist(),
                "central": cluster.central.tolist(),
            }
            for cluster in result.clusters
        ],
        "assignments": result.assignments.tolist(),
        "fit": result.fit.astype(float).round(4).tolist(),
        "pmids": [record.pmid for record in records],
    }


def write_comparison(results: Sequence[Result], form: str, output: Path | None) -> None:
    from docclust.evaluation.compare import as_table
    from docclust.sources.export import csv_bytes

    header, rows = as_table(results)
    if form == "csv":
        write([csv_bytes(header, rows)], output)
    elif form == "json":
        named = (zip(header, row, strict=True) for row in rows)
        write([_json([{name: cell for name, cell in row if cell != ""} for row in named])], output)
    else:
        write([_comparison_table(results)], output)


def _comparison_table(results: Sequence[Result]) -> bytes:
    from docclust.evaluation.compare import metrics_of
    from docclust.evaluation.measures import MEASURES

    metrics = metrics_of(results)[:4]
    ran = [result for result in results if not result.refusal]
    best = {m: MEASURES[m].best([round(r.mean(m), 3) for r in ran]) for m in metrics}

    def cell(result: Result, metric: str) -> str:
        mark = "*" if round(result.mean(metric), 3) == best[metric] else ""
        return f"{result.mean(metric):.3f} ±{result.sigma(metric):.3f}{mark}"

    def row(result: Result) -> list[str]:
        cells = (cell(result, metric) for metric in metrics)
        method = result.method
        return [method.algorithm, method.representation, *cells, f"{result.seconds:.2f}"]

    titles = [MEASURES[m].title + (" ↑" if MEASURES[m].higher_is_better else " ↓") for m in metrics]
    rows = [row(result) for result in ran]
    notes = [f"k = {results[0].method.k}. Mean ±σ; * marks the best; arrows point to better."]
    notes += [
        f"{r.method.algorithm} on {r.method.representation} refused: {r.refusal}"
        for r in results
        if r.refusal
    ]
    table = _table(["Algorithm", "On", *titles, "Seconds"], rows)
    return table + "".join(f"{note}\n" for note in notes).encode()


def _table(header: list[str], rows: list[list[str]]) -> bytes:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_printable(cell)) for cell in row))
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 400
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()).encode()


def _json(data: object) -> bytes:
    return f"{json.dumps(data, ensure_ascii=False)}\n".encode()


def _printable(text: str) -> str:
    """Text without the control characters by which a record could steer the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
