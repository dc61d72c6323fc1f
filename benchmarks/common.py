"""What the benchmarks share: corpora of any size, a stopwatch and tables."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from docclust.records import Record


def of_size(records: Sequence[Record], size: int) -> list[Record]:
    """Real abstracts as far as they go; the rest are spliced from two neighbours."""
    real = [record for record in records if record.abstract]
    rng = random.Random(size)
    chosen = rng.sample(real, min(size, len(real)))
    while len(chosen) < size:
        at = rng.randrange(len(real) - 1)
        first, second = real[at].abstract.split(), real[at + 1].abstract.split()
        cut = rng.uniform(0.5, 0.9)
        words = first[: int(cut * len(first))] + second[int(cut * len(second)) :]
        pmid, title = str(900_000_000 + len(chosen)), f"{real[at].title} ({len(chosen)})"
        chosen.append(replace(real[at], pmid=pmid, doi="", title=title, abstract=" ".join(words)))
    return chosen


def timed[T](work: Callable[..., T], *arguments: object, **options: object) -> tuple[float, T]:
    """The wall-clock seconds of one call, and its result."""
    started = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - started, result


def show(title: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    names = [_cell(name) for name in header]
    print(f"\n## {title}\n\n| {' | '.join(names)} |\n|{'---|' * len(names)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def show_by_size(
    title: str, sizes: Sequence[int], measure: Callable[[int], dict[str, float]]
) -> None:
    """A table with a column for each size."""
    columns = [measure(size) for size in sizes]
    show(title, ["", *sizes], ([name, *(c.get(name, "") for c in columns)] for name in columns[0]))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value < 1 else f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
