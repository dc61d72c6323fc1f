"""How the records are grouped, and which of them. Every control shows the level on the page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from docclust.algorithms.interface import Algorithm, Method, Parameter
from docclust.algorithms.registry import ALGORITHMS
from docclust.browsing.fields import Filters
from docclust.browsing.view import View
from docclust.representations.catalogue import FACETS, REPRESENTATIONS
from docclust.ui import origin, text, updates, wording
from docclust.ui.browse.errands import ask
from docclust.ui.browse.state import Page

GROUPINGS = wording.REPRESENTATIONS | FACETS
USUAL = 3  # the first algorithms, which are listed without their family
AUTO = "Auto"


def show(page: Page) -> None:
    view = page.view
    with st.sidebar:
        _group_by(view.method)
        _cluster_count(view)
        _algorithm(view.method)
        advanced = st.expander("Advanced", key="advanced", on_change="rerun")
        if advanced.open:
            with advanced:
                _advanced(view.method)
        _filters(view)
        _ignored(page)
        about = st.expander("About this search", key="about", on_change="rerun")
        if about.open:
            with about:
                origin.summary(view.workspace.collection)
                st.caption(f"These clusters were made with MeSH {view.level.edition}.")
        updates.new_papers(view.workspace)


def _bound(key: str, value: object, change: Callable[[Any], None]) -> dict[str, Any]:
    """A widget's arguments, such that it shows a value and reports the user's change of it."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _regroup(**changes: Any) -> None:
    ask(lambda steps: steps.regroup(replace(steps.view.method, **changes)))


def _refilter(**changes: Any) -> None:
    ask(lambda steps: steps.filter(replace(steps.view.request.filters, **changes)))


def _group_by(method: Method) -> None:
    def change(name: str) -> None:
        facet = name if name in FACETS else None
        _regroup(representation="mesh" if facet else name, facet=facet)

    lines = [f"**{GROUPINGS[name]}**: {about}" for name, about in REPRESENTATIONS.items()]
    lines.append("The others use one kind of concept alone. MeSH is PubMed's vocabulary of topics.")
    st.selectbox(
        "Group by",
        GROUPINGS,
        format_func=GROUPINGS.__getitem__,
        help="\n\n".join(lines),
        **_bound("group by", method.facet or method.representation, change),
    )


def _cluster_count(view: View) -> None:
    k, found = view.method.k, sum(key >= 0 for key in view.level.grouping.groups)
    st.select_slider(
        "Clusters",
        [AUTO, *sorted({*range(2, 31), 40, 50, k or 2})],
        help="How many clusters to make (k). Auto chooses a number to suit the records.",
        **_bound("k", k or AUTO, lambda value: _regroup(k=None if value == AUTO else value)),
    )
    short = k is not None and found < k
    st.caption(
        f"Only {text.count(found, 'cluster')} could be told apart."
        if short
        else f"{text.count(found, 'cluster')} found."
    )


def _algorithm(method: Method) -> None:
    names = {
        a.name: a.title if at < USUAL else _with_family(a)
        for at, a in enumerate(ALGORITHMS.values())
    }
    st.selectbox(
        "Algorithm",
        names,
        format_func=names.__getitem__,
        **_bound(
            "algorithm", method.algorithm, lambda name: _regroup(algorithm=name, parameters={})
        ),
    )
    st.caption(ALGORITHMS[method.algorithm].description)


def _with_family(algorithm: Algorithm) -> str:
    named = algorithm.title.lower().startswith(algorithm.family.lower())
    return algorithm.title if named else f"{algorithm.family}: {algorithm.title}"


def _advanced(method: Method) -> None:
    algorithm = ALGORITHMS[method.algorithm]
    for parameter in algorithm.parameters:
        _parameter(method, parameter)
    st.number_input(
        "Seed",
        0,
        2**31,
        help="The same seed gives the same clusters. Try another to see how stable they are.",
        disabled=not algorithm.randomised,
        **_bound("seed", method.seed, lambda seed: _regroup(seed=seed)),
    )


def _parameter(method: Method, parameter: Parameter) -> None:
    def change(value: Any) -> None:
        chosen = {**method.parameters, parameter.name: value}
        if value == parameter.default:
            del chosen[parameter.name]
        _regroup(parameters=chosen)

    label, kind = parameter.name.replace("_", " ").capitalize(), type(parameter.default)
    value = kind(method.parameters.get(parameter.name, parameter.default))
    common = _bound(f"{method.algorithm} {parameter.name}", value, change)
    if parameter.choices:
        st.selectbox(label, parameter.choices, help=parameter.description, **common)
    else:
        low, high = map(kind, parameter.bounds) if parameter.bounds else (None, None)
        numbers: dict[str, Any] = {
            "min_value": low,
            "max_value": high,
            "format": "%g" if kind is float else "%d",
        }
        st.number_input(label, help=parameter.description, **numbers, **common)


def _filters(view: View) -> None:
    fields, pool, filters = view.workspace.fields, view.request.pool, view.request.filters
    box = st.expander("Filters", key="filters", on_change="rerun")
    if hidden := len(pool) - len(view.rows):
        st.button(
            f"Show the {text.count(hidden, 'record')} filtered out",
            type="tertiary",
            icon=":material/filter_alt_off:",
            on_click=ask,
            args=[lambda steps: steps.filter(Filters())],
        )
    if not box.open:
        return
    years = fields.years[pool][fields.years[pool] > 0]
    span = (int(years.min()), int(years.max())) if len(years) else (0, 0)
    if span[0] < span[1]:
        chosen = _bound(
            "years", filters.years or span, lambda y: _refilter(years=() if y == span else y)
        )
        box.slider("Years", *span, **chosen)
    for name, label, tags in (
        ("types", "Publication type", fields.types),
        ("languages", "Language", fields.languages),
    ):

        def change(values: list[str], name: str = name) -> None:
            _refilter(**{name: tuple(values)})

        chosen = _bound(name, list(getattr(filters, name)), change)
        box.multiselect(label, tags.commonest(pool), placeholder="Any", **chosen)
    chosen = _bound("with abstract", filters.with_abstract, lambda on: _refilter(with_abstract=on))
    box.checkbox("Has an abstract", **chosen)


def _ignored(page: Page) -> None:
    if page.ignored:
        st.caption("Ignored terms")
        with st.container(horizontal=True, gap="xsmall"):
            for term in page.ignored:
                st.button(
                    text.markdown(term),
                    icon=":material/close:",
                    help="Stop ignoring this term",
                    on_click=ask,
                    args=[lambda steps, term=term: steps.ignore(term, on=False)],
                )
