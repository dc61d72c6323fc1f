"""Compare: several methods, side by side on the current records."""

import streamlit as st

from docclust.ui import compare_charts, compare_controls, compare_tables, eval_parts, streams

view = eval_parts.current_view("Compare", "See which method suits your records.")
comparison = compare_controls.header(view, compare_controls.sidebar(view))
if comparison is None:
    st.info(
        "**Which method suits these records?** Choose some on the left and press **Compare**. "
        "No answer key is needed: each result is scored on how distinct and how stable its "
        "clusters are, and on how well they agree with the indexers' MeSH headings."
    )
    st.stop()

results, _ = streams.watch(comparison.stream)
metrics = compare_tables.results_table(results, comparison.choices) if results else []
if finished := [result for result in results if not result.refusal]:
    charts, gains, maps, flows = st.tabs(
        ["Charts", "Words against MeSH", "Two maps", "Flow"], key="compare tab", on_change="rerun"
    )
    if charts.open:
        with charts:
            compare_charts.metric_charts(finished, metrics)
    if gains.open:
        with gains:
            compare_tables.gains_table(finished, metrics)
    if maps.open:
        with maps:
            compare_charts.maps(view, comparison, finished)
    if flows.open:
        with flows:
            compare_charts.flows(view, comparison, finished)
