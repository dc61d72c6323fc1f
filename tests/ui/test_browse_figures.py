from itertools import combinations

import numpy as np
import pytest

from docclust.records import Record
from docclust.ui.browse.panel import tag
from docclust.ui.colours import GREY, PALETTE
from docclust.ui.map_figure import MOST_POINTS, Dots
from docclust.ui.map_labels import place_labels

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
# Ottosson's Oklab, in which 0.02 is just noticeable.
CONES = np.array([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]])
OKLAB = np.array([[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]])


@pytest.mark.parametrize("vision", VISION)
def test_all_colours_can_be_told_apart(vision):
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in (*PALETTE, GREY)]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.cbrt((linear @ np.transpose(VISION[vision])).clip(0, 1) @ CONES.T) @ OKLAB.T
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 0.05


@pytest.mark.parametrize("clusters", [1, 12, 60])
def test_labels_stay_on_the_map_and_off_each_other(clusters):
    rng = np.random.default_rng(0)
    assignments = rng.integers(clusters, size=3000)
    points = (rng.random((clusters, 2))[assignments] + rng.normal(0, 0.05, (3000, 2))).clip(0, 1)
    labels = place_labels(
        points, assignments, dict.fromkeys(range(clusters), "A label of five words")
    )
    assert len(labels) >= min(clusters, 12)
    assert all((np.abs(label.centre - 0.5) + label.size / 2 <= 0.5001).all() for label in labels)
    for one, other in combinations(labels, 2):
        assert (np.abs(one.centre - other.centre) >= (one.size + other.size) / 2).any()


def test_a_large_set_is_sampled_but_wanted_records_are_all_drawn():
    rows = np.arange(5 * MOST_POINTS)
    dots = Dots(np.zeros((len(rows), 2)), rows, [Record()] * len(rows), wanted=rows[:50])
    [trace] = dots.by_cluster(rows * 0, {})
    assert MOST_POINTS < len(trace["x"]) <= MOST_POINTS + 50
    assert trace["customdata"][:50].tolist() == list(range(50))


def test_tags_escape_text_and_attributes_but_not_other_tags():
    made = tag("p.a", "<i>", tag("b", 0), None, title='"x"', hidden=False)
    assert made == '<p title="&quot;x&quot;" class="a">&lt;i&gt;<b>0</b></p>'
