"""The Tune page: the sweep's controls, its recommendation, its curves and its splits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import streamlit as st

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS
from docclust.browsing.view import View
from docclust.evaluation.flows import Named, aligned, labels
from docclust.evaluation.measures import KEYLESS
from docclust.evaluation.sweep import Step, Sweep, recommend
from docclust.progress import Progress
from docclust.representations.catalogue import FACETS
from docclust.ui import eval_figures, session, text
from docclust.ui.eval_parts import algorithm_title, chart
from docclust.ui.frame import is_dark
from docclust.ui.streams import Stream, shelf
from docclust.ui.wording import REPRESENTATIONS

USUAL_RANGE = (2, 30)
MOST_K = 100
COLUMNS_SHOWN = 3


class Tuning:
    """A sweep that is under way or done. `sweep` is there once a step is."""

    sweep: Sweep

    def __init__(self, view: View, method: Method, ks: tuple[int, int]) -> None:
        def steps(progress: Progress) -> Iterator[Step]:
            self.sweep = Sweep(view.workspace.collection, view.workspace.corpus, method, view.rows)
            return self.sweep.steps(*ks, progress)

        self.method, self.ks, self.context = method, ks, view.context
        self.labels: dict[int, dict[int, str]] = {}
        self.stream = Stream("Reading the records", steps)

    def named(self, step: Step) -> Named:
        own = step.found.assignments
        if step.k not in self.labels:
            self.labels[step.k] = labels(self.sweep.space, own, self.context, self.method.ignored)
        return Named(own, self.labels[step.k])


def sidebar(view: View) -> Tuning:
    """The sweep that the controls describe, which starts by itself whenever they change."""
    method = replace(view.method, k=None)
    # Keyed by Browse's method, so that the controls follow it when it changes.
    tag = f"{view.workspace.id} {method}"
    with st.sidebar:
        ks = st.slider(
            "Range of k", 2, MOST_K, USUAL_RANGE, key="tune range", persist_state="session"
        )
        algorithm = st.selectbox(
            "Method",
            list(ALGORITHMS),
            list(ALGORITHMS).index(method.algorithm),
            format_func=algorithm_title,
            key=f"tune algorithm {tag}",
            persist_state="session",
        )
        groupings = REPRESENTATIONS | ({method.facet: FACETS[method.facet]} if method.facet else {})
        grouping = st.pills(
            "Group by",
            list(groupings),
            default=method.facet or method.representation,
            required=True,
            format_func=groupings.__getitem__,
            key=f"tune grouping {tag}",
            persist_state="session",
        )
    if algorithm != method.algorithm:
        method = replace(method, algorithm=algorithm, parameters={})
    if grouping in REPRESENTATIONS:
        method = replace(method, representation=grouping, facet=None)
    last: Tuning | None = shelf(view).get("tuning")
    if last and (last.method, last.ks) == (method, ks):
        stopped = last.stream.meter.cancelled or last.stream.error
        if not (stopped and st.sidebar.button("Sweep again")):
            return last
    if last:
        last.stream.cancel()
    tuning = shelf(view)["tuning"] = Tuning(view, method, ks)
    return tuning


def recommendation(tuning: Tuning, steps: Sequence[Step]) -> int:
    k, reason = recommend(steps, tuning.sweep.automatic)
    advice, action = st.container(border=True).columns([3, 1], vertical_alignment="center")
    advice.markdown(f"**We recommend {k} clusters.** {reason}")
    if action.button(f"Use {k} clusters in Browse", type="primary", width="stretch"):
        session.open_in_browse(replace(tuning.method, k=k))
    return k


def choose_k(tuning: Tuning, steps: Sequence[Step], recommended: int) -> int:
    """A slider for the k to look at, and a button that applies it."""
    if len(steps) < 2:
        return recommended
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.subheader("How the clusters split", anchor=False, width="content")
        ends = steps[0].k, steps[-1].k
        k = st.slider(
            "Look at k",
            *ends,
            recommended,
            key=f"tune k {id(tuning)}",
            label_visibility="collapsed",
        )
        apply = st.button(f"Browse with k = {k}")
    if apply:
        session.open_in_browse(replace(tuning.method, k=k))
    return k


def curves(tuning: Tuning, steps: Sequence[Step], marked: int | None) -> None:
    ks = [step.k for step in steps]
    shown = {
        "silhouette": "Quality",
        "stability": "Stability",
        "mesh_agreement": "Indexer agreement",
    }
    shown = {metric: title for metric, title in shown.items() if metric in steps[0].scores}
    *columns, last = st.columns(len(shown) + 1)
    for column, (metric, title) in zip(columns, shown.items(), strict=True):
        measure = KEYLESS[metric]
        figure = eval_figures.curve(ks, [step.scores[metric] for step in steps], marked)
        with column, st.container(gap="xxsmall"):
            st.markdown(
                f"**{title}**", help=f"{measure.title}. {measure.explanation} Higher is better."
            )
            chart(figure, f"curve {metric}", f"{measure.title} against k")
    with last, st.container(gap="xxsmall"):
        st.markdown("**Cluster sizes**", help="Each dot is a cluster, at its number of records.")
        figure = eval_figures.sizes(ks, [step.sizes for step in steps], marked)
        chart(figure, "curve sizes", "Cluster sizes against k")
    if tuning.sweep.space.size < tuning.sweep.size:
        swept = text.count(tuning.sweep.space.size, "record")
        st.caption(f"Swept on a random sample of {swept}. Sizes are scaled up to the whole.")


def splits(tuning: Tuning, steps: Sequence[Step], k: int) -> None:
    """The clusters at k and at its neighbours."""
    first = max(0, min(k - steps[0].k - 1, len(steps) - COLUMNS_SHOWN))
    near = steps[first : first + COLUMNS_SHOWN]
    if len(near) > 1:
        stages = aligned([tuning.named(step) for step in near], k - near[0].k)
        titles = [f"{step.k} clusters" for step in near]
        scale = tuning.sweep.size / tuning.sweep.space.size
        chart(
            eval_figures.sankey(stages, titles, is_dark(), scale), "splits", "Clusters as k grows"
        )
