"""The layout from which the map, the hierarchy and the timeline start."""

from typing import Any

from docclust.ui.colours import GREY, ink, paper

CLEAR = "rgba(0,0,0,0)"


def blank(dark: bool) -> dict[str, Any]:
    return {
        "template": "none",
        "height": 440,
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"color": ink(dark), "family": '"Source Sans", Arial, sans-serif'},
        "hoverlabel": {"align": "left", "bgcolor": paper(dark), "font": {"color": ink(dark)}},
        "modebar": {"bgcolor": CLEAR, "color": GREY, "activecolor": ink(dark), "orientation": "v"},
    }
