"""The Compare page's tables."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from docclust.evaluation.compare import Result, as_table, metrics_of, words_and_mesh
from docclust.evaluation.measures import MEASURES, SECONDS, Measure
from docclust.sources.export import csv_bytes
from docclust.ui import answer_key, session, text
from docclust.ui.compare_controls import Choices
from docclust.ui.eval_parts import algorithm_title, method_title
from docclust.ui.wording import REPRESENTATIONS

SHOWN = 4
GOOD = "background-color: rgba(0, 158, 115, 0.16)"
BAD = "background-color: rgba(213, 94, 0, 0.14)"


def results_table(results: Sequence[Result], choices: Choices) -> list[str]:
    """The table, its refusals and its download. Gives the metrics that are on show."""
    ran = [result for result in results if not result.refusal]
    table, notes = st.container(key="scores"), st.container()
    legend, tools = st.columns([3, 2], vertical_alignment="center")
    legend.caption(_conditions(results, choices))
    with tools.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center"
    ):
        metrics = metrics_of(ran)[: None if st.toggle("All metrics") else SHOWN]
        with st.popover("What they mean"):
            for measure in [*map(MEASURES.__getitem__, metrics), SECONDS]:
                st.markdown(f"**{measure.title}** ({direction(measure)}). {measure.explanation}")
        content = csv_bytes(*as_table(results))
        st.download_button("CSV", content, "comparison.csv", "text/csv", icon=":material/download:")
    for result in results:
        if result.refusal:
            notes.warning(text.markdown(f"{method_title(result.method)}: {result.refusal}"))
    if ran:
        with table:
            _scores(ran, metrics)
    return metrics


def direction(measure: Measure) -> str:
    return "higher is better" if measure.higher_is_better else "lower is better"


def _conditions(results: Sequence[Result], choices: Choices) -> str:
    key = answer_key.coverage(choices.key) if choices.key else "No answer key."
    return (
        f"★ best · ↑ higher is better · ↓ lower is better · mean ± σ of "
        f"{text.count(choices.runs, 'run')} at k = {results[0].method.k}; a method that never "
        f"varies has no σ. {key}"
    )


def _scores(results: Sequence[Result], metrics: Sequence[str]) -> None:
    cells = {
        "Method": [algorithm_title(result.method.algorithm) for result in results],
        "Group by": [REPRESENTATIONS[result.method.representation] for result in results],
    }
    if any(result.clusters != result.method.k for result in results):
        cells["Clusters"] = [str(result.clusters) for result in results]
    config: dict[str, Any] = {}
    figures = {MEASURES[metric]: [_figure(r, metric) for r in results] for metric in metrics}
    figures[SECONDS] = [(round(r.seconds, 2), f"{r.seconds:.2f}") for r in results]
    for measure, column in figures.items():
        title = f"{measure.title} {'↑' if measure.higher_is_better else '↓'}"
        best = measure.best([value for value, _ in column]) if len(column) > 1 else None
        cells[title] = [f"{shown} ★" if value == best else shown for value, shown in column]
        config[title] = st.column_config.TextColumn(help=measure.explanation)
    cells["Browse"] = ["Open"] * len(results)
    config["Browse"] = st.column_config.ButtonColumn(key="compare open", width=64)
    styled = pd.DataFrame(cells).style.map(lambda cell: GOOD if "★" in cell else "")
    st.dataframe(styled, hide_index=True, column_config=config, height="content", row_height=30)
    if click := st.session_state.get("compare open"):
        session.open_in_browse(results[click.row].method)


def _figure(result: Result, metric: str) -> tuple[float, str]:
    """The mean as it is shown, so that figures that look equal are marked alike; and its text."""
    mean = round(result.mean(metric), 3)
    spread = f" ± {result.sigma(metric):.3f}" if len(result.values[metric]) > 1 else ""
    return mean, f"{mean:.3f}{spread}"


def gains_table(results: Sequence[Result], metrics: Sequence[str]) -> None:
    pairs = words_and_mesh(results)
    if not pairs:
        st.caption("Press **Words against MeSH** to run each chosen method on both.")
        return
    cells = {"Method": [algorithm_title(words.method.algorithm) for words, _ in pairs]}
    for metric in metrics:
        measure = MEASURES[metric]
        cells[measure.title] = [_gain(measure, w.mean(metric), m.mean(metric)) for w, m in pairs]
    tints = {"▲": GOOD, "▼": BAD}
    styled = pd.DataFrame(cells).style.map(lambda cell: tints.get(cell[0], ""))
    st.dataframe(styled, hide_index=True, height="content", row_height=30)
    st.caption(
        "The gain from MeSH, with the score on words → on MeSH. ▲ MeSH is better; ▼ worse. "
        "Silhouette and cohesion are measured on words, which gives words an edge there."
    )


def _gain(measure: Measure, words: float, mesh: float) -> str:
    words, mesh = round(words, 3), round(mesh, 3)
    mark = "=" if words == mesh else "▲" if measure.best([words, mesh]) == mesh else "▼"
    gain = measure.gain(words, mesh)
    return f"{mark} {'' if gain is None else f'{gain:+.1%}'}  ({words:.3f} → {mesh:.3f})"
