"""Choosing what to compare, and starting the comparison."""

from dataclasses import dataclass, field

import streamlit as st

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS
from docclust.algorithms.run import MAX_K
from docclust.browsing.view import View
from docclust.evaluation.compare import Result, compare
from docclust.evaluation.keys import Key
from docclust.evaluation.runs import RUNS
from docclust.ui import answer_key
from docclust.ui.eval_parts import algorithm_title, heading
from docclust.ui.streams import Stream, shelf
from docclust.ui.wording import REPRESENTATIONS

USUAL = list(ALGORITHMS)[:4]
MOST_RUNS = 20


@dataclass(frozen=True)
class Choices:
    algorithms: list[str]
    representations: list[str]
    key: Key | None
    k: int | None
    runs: int


@dataclass(frozen=True, eq=False)
class Comparison:
    choices: Choices
    stream: Stream[Result]
    labels: dict[Result, dict[int, str]] = field(default_factory=dict)  # made when first shown


def sidebar(view: View) -> Choices:
    st.session_state.setdefault("compare representations", ["words"])
    with st.sidebar:
        algorithms = st.multiselect(
            "Methods",
            list(ALGORITHMS),
            USUAL,
            format_func=algorithm_title,
            key="compare algorithms",
            persist_state="session",
        )
        representations = st.pills(
            "Group by",
            list(REPRESENTATIONS),
            selection_mode="multi",
            format_func=REPRESENTATIONS.__getitem__,
            key="compare representations",
            persist_state="session",
        )
        left, right = st.columns(2)
        k = left.number_input(
            "Clusters",
            2,
            MAX_K,
            None,
            placeholder="Auto",
            help="Auto is the key's number of classes, or else the number that Browse chooses.",
            key="compare k",
            persist_state="session",
        )
        runs = right.number_input(
            "Runs",
            1,
            MOST_RUNS,
            RUNS,
            help="Each from another random start. A method that draws no random numbers runs once.",
            key="compare runs",
            persist_state="session",
        )
        return Choices(algorithms, representations, answer_key.choose(view), k, runs)


def header(view: View, choices: Choices) -> Comparison | None:
    """The title and the buttons. Gives the last comparison of these records, if there is one."""
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("Compare", view)
        both = st.button("Words against MeSH", disabled=not choices.algorithms, on_click=_both)
        ready = choices.algorithms and choices.representations
        go = st.button("Compare", type="primary", disabled=not ready)
    if go or both:
        _start(view, choices)
        st.session_state["compare tab"] = "Words against MeSH" if both else "Charts"
    return shelf(view).get("comparison")


def _both() -> None:
    st.session_state["compare representations"] = ["words", "mesh"]


def _start(view: View, choices: Choices) -> None:
    if last := shelf(view).get("comparison"):
        last.stream.cancel()
    workspace, ignored = view.workspace, view.method.ignored
    methods = [
        Method(algorithm, representation, choices.k, ignored=ignored)
        for algorithm in choices.algorithms
        for representation in choices.representations
    ]
    settings = workspace.collection, workspace.corpus, methods, view.rows, choices.key, choices.runs
    stream = Stream("Comparing", lambda progress: compare(*settings, progress))
    shelf(view)["comparison"] = Comparison(choices, stream)
