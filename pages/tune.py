"""Tune: how many clusters the current records hold."""

import streamlit as st

from docclust.ui import eval_parts, streams, tune_panels

view = eval_parts.current_view("Tune", "Find out how many clusters your records hold.")
tuning = tune_panels.sidebar(view)
with st.container(horizontal=True, vertical_alignment="center"):
    eval_parts.heading("Tune", view)

steps, running = streams.watch(tuning.stream)
verdict, charts = st.container(), st.container()
k = None
if steps and not running:
    with verdict:
        recommended = tune_panels.recommendation(tuning, steps)
    k = tune_panels.choose_k(tuning, steps, recommended)
    tune_panels.splits(tuning, steps, k)
if steps:
    with charts:
        tune_panels.curves(tuning, steps, marked=k)
