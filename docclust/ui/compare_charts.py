"""The Compare page's charts: of all results, and of two against each other."""

from collections.abc import Sequence

import streamlit as st

from docclust.algorithms.interface import Method
from docclust.browsing.map import layout
from docclust.browsing.view import View, space_for
from docclust.evaluation.compare import Result
from docclust.evaluation.flows import Named, aligned, labels
from docclust.evaluation.measures import MEASURES
from docclust.evaluation.metrics import score
from docclust.representations.space import Space
from docclust.ui import eval_figures, jobs
from docclust.ui.compare_controls import Comparison
from docclust.ui.compare_tables import direction
from docclust.ui.eval_parts import algorithm_title, chart, method_title
from docclust.ui.frame import is_dark
from docclust.ui.map_figure import Dots, map_figure
from docclust.ui.wording import REPRESENTATIONS


def metric_charts(results: Sequence[Result], metrics: Sequence[str]) -> None:
    for at, metric in enumerate(metrics):
        if at % 2 == 0:
            columns = st.columns(2, gap="medium")
        series: dict[str, dict[str, tuple[float, float]]] = {}
        for result in results:
            own = series.setdefault(REPRESENTATIONS[result.method.representation], {})
            own[algorithm_title(result.method.algorithm)] = (
                result.mean(metric),
                result.sigma(metric),
            )
        measure = MEASURES[metric]
        with columns[at % 2], st.container(gap="xxsmall"):
            st.markdown(f"**{measure.title}** :gray[({direction(measure)})]")
            st.caption(measure.explanation)
            chart(
                eval_figures.bars(series, measure), f"bars {metric}", f"{measure.title} by method"
            )


def maps(view: View, comparison: Comparison, results: Sequence[Result]) -> None:
    """Two results on the same points, with matching clusters in one colour."""
    space = _common_space(view)
    _, named = _pair(view, comparison, results)
    points = jobs.wait("Drawing the map", lambda _: layout(space))
    dots = Dots(points, space.rows, view.workspace.collection)
    for side, (column, own) in enumerate(zip(st.columns(2, border=True), named, strict=True)):
        traces = dots.by_cluster(own.assignments, own.names)
        figure = map_figure(traces, points, own.assignments, own.names, is_dark())
        with column:
            chart(figure.update_layout(height=380), f"map {side}", "The records, by cluster")


def flows(view: View, comparison: Comparison, results: Sequence[Result]) -> None:
    pair, named = _pair(view, comparison, results)
    titles = [method_title(result.method) for result in pair]
    chart(eval_figures.sankey(named, titles, is_dark()), "flow", "Records from cluster to cluster")
    moved = score(named[0].assignments + 1, named[1].assignments + 1)["misclassification"]
    st.caption(
        f"{1 - moved:.0%} of the records stay in a matching cluster, which keeps its colour."
    )


def _common_space(view: View) -> Space:
    return space_for(view.workspace, view.rows, Method(ignored=view.method.ignored))


def _pair(
    view: View, comparison: Comparison, results: Sequence[Result]
) -> tuple[list[Result], list[Named]]:
    titles = {method_title(result.method): result for result in results}
    pair = []
    for side, column in enumerate(st.columns(2)):
        name = ("First result", "Second result")[side]
        chosen = column.selectbox(
            name,
            list(titles),
            min(side, len(titles) - 1),
            key=f"{name} {id(comparison)} {len(titles) > 1}",
            label_visibility="collapsed",
            persist_state="page",
        )
        pair.append(titles[chosen])
    return pair, aligned([_named(view, comparison, result) for result in pair])


def _named(view: View, comparison: Comparison, result: Result) -> Named:
    assert result.assignments is not None
    if result not in comparison.labels:
        space = space_for(view.workspace, view.rows, result.method)
        own = result.assignments[space.rows]
        comparison.labels[result] = labels(space, own, view.context, result.method.ignored)
    assignments = result.assignments[_common_space(view).rows]
    names = {key: name for key, name in comparison.labels[result].items() if key in assignments}
    return Named(assignments, names)
