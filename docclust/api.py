"""`docclust.cluster`: from whatever a caller holds to labelled clusters."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from scipy.sparse import issparse

from docclust.algorithms.interface import Method, Value
from docclust.algorithms.run import check, partition
from docclust.arrays import Sparse
from docclust.browsing.clusters import Clustering, describe, scatter
from docclust.errors import InputError, TooLargeError
from docclust.records import MAX_RECORDS, Collection, Record
from docclust.representations.corpus import Corpus
from docclust.representations.space import from_counts
from docclust.sources.formats.columns import meanings


def cluster(
    records: Iterable[Record | Mapping[str, Any] | str] | Sparse,
    k: int | Literal["auto"] | None = None,
    *,
    algorithm: str = Method.algorithm,
    representation: str | None = None,
    facet: str | None = None,
    seed: int = 0,
    **parameters: Value,
) -> Clustering:
    """Cluster records, dicts with `title` and `abstract`, strings, a DataFrame or a count matrix.

    Without `k`, the number of clusters is chosen. Further keywords are the algorithm's parameters.
    The same input and seed give the same result.
    """
    chosen = representation or Method.representation
    method = Method(algorithm, chosen, None if k == "auto" else k, facet, seed, parameters)
    check(method, 0)
    if issparse(records):
        if facet or representation not in (None, "words"):
            raise InputError(
                "A matrix of counts has no text to find MeSH concepts in. Give records."
            )
        space = from_counts(records)
        rows = np.arange(records.shape[0])  # type: ignore[union-attr]
        return describe(space, partition(space, method), method, rows)
    if isinstance(records, str | bytes | Mapping) or not isinstance(records, Iterable):
        raise InputError(
            "Give a list of records or texts. To cluster a file, docclust.read it first."
        )
    if (columns := getattr(records, "columns", None)) is not None:  # a DataFrame
        records = _rows(records, list(columns))
    texts = [_text(record) for record in records]
    if len(texts) > MAX_RECORDS:
        raise TooLargeError(f"At most {MAX_RECORDS:,} records can be clustered at once.")
    query = records.origin.query if isinstance(records, Collection) else ""
    corpus = Corpus([title for title, _ in texts], [abstract for _, abstract in texts], query)
    return scatter(corpus, method, context=[query] if query else [])


def _rows(table: Any, columns: list[Any]) -> list[dict[str, Any]]:
    places = _places(tuple(columns))
    if not places:
        raise InputError("The table has no column named title or abstract. Rename one.")
    if any(columns.count(name) > 1 for name in places.values()):
        raise InputError("The table has two title or abstract columns of one name. Drop one.")
    cells = zip(*(table[name] for name in places.values()), strict=True)
    return [dict(zip(places, row, strict=True)) for row in cells]


@lru_cache(maxsize=64)
def _places(names: tuple[Any, ...]) -> dict[str, Any]:
    """Which of some columns or keys hold the title and the abstract, under any usual name."""
    found = meanings(tuple(map(str, names))).items()
    return {part: names[at] for at, part in found if part in ("title", "abstract")}


def _text(record: Record | Mapping[str, Any] | str | None) -> tuple[str, str]:
    """A title and an abstract. A missing one, None or a table's NaN or NA, is empty."""
    if isinstance(record, Record):
        return record.title, record.abstract
    if isinstance(record, Mapping):
        places = _places(tuple(record)).items()
        texts = {part: record[key] for part, key in places if isinstance(record[key], str)}
        title, abstract = (texts.get(part) or record.get(part) for part in ("title", "abstract"))
        return _string(title), _string(abstract)
    return "", _string(record)


def _string(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, float) or type(value).__name__ == "NAType":
        return ""
    raise InputError(
        f"Cannot cluster a value of type {type(value).__name__}. Give records, dicts whose title "
        "and abstract are text, strings, or a SciPy sparse matrix of term counts."
    )
