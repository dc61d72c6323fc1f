from dataclasses import replace

import numpy as np
import pytest

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS
from docclust.browsing.fields import Filters
from docclust.browsing.level import UNUSABLE
from docclust.browsing.trail import Steps, first_level
from docclust.browsing.view import open_view
from docclust.errors import InputError
from docclust.records import Collection, Origin, Record
from docclust.workspace import Workspace
from tests.browsing.workspaces import after, sizes, started, summary, themes
from tests.papers import papers


def test_gathering_scatters_those_records_alone_and_names_the_step():
    top = started()
    rows = top.members([0, 2])
    below = after(top, Steps.gather, rows, "unused")
    assert below.rows.tolist() == rows.tolist() and len(below.groups) > 1
    assert below.path == ["asthma", f"{top.groups[0].label} + {top.groups[2].label}"]


def test_dropping_keeps_the_rest_and_leaves_the_dropped_label_out_of_the_context():
    top = started()
    below = after(top, Steps.drop, top.members([1]), "unused")
    assert below.rows.tolist() == top.members([0, 2, 3]).tolist()
    assert below.context == ["asthma"]
    with pytest.raises(InputError, match="every record"):
        Steps(top).drop(top.rows, "all")


def test_gathering_again_finds_the_corrections_made_there_before():
    top = started()
    below = after(after(top, Steps.gather, top.members([0]), ""), Steps.rename, 1, "Mine")
    again = after(after(below, Steps.climb, top.number), Steps.gather, top.members([0]), "")
    assert again.groups[1].label == "Mine"


def test_renaming_a_cluster_renames_the_trail_below_it():
    top = started()
    below = after(top, Steps.gather, top.members([0]), "")
    after(top, Steps.rename, 0, "  My   theme ")
    assert open_view(top.workspace, below.number).path == ["asthma", "My theme"]


def test_every_kind_of_step_is_undone_and_redone_in_order():
    views = [started()]
    for step, *arguments in [
        (Steps.rename, 0, "First"),
        (Steps.merge, [1, 3], "Both"),
        (Steps.move, np.array([0, 1, 2]), 2),
        (Steps.move, np.array([5, 6]), "A pair"),
        (Steps.gather, np.arange(100), "Some"),
        (Steps.ignore, "ozone"),
        (Steps.filter, Filters(years=(2018, 2022))),
        (Steps.regroup, Method("kmeans", k=3)),
    ]:
        views.append(after(views[-1], step, *arguments))
    expected, view = list(map(summary, views)), views[-1]
    assert all(one != other for one, other in zip(expected[1:], expected, strict=False))
    for earlier in [*expected[-2::-1], expected[0]]:
        view = after(view, Steps.undo)
        assert summary(view) == earlier
    assert view.workspace.ignored == ()
    for later in [*expected[1:], expected[-1]]:
        view = after(view, Steps.redo)
        assert summary(view) == later


def test_a_new_step_ends_redo():
    view = after(after(started(), Steps.rename, 0, "Gone"), Steps.undo)
    view = after(after(view, Steps.rename, 1, "Kept"), Steps.redo)
    assert view.groups[0].label != "Gone"


def test_redo_outlasts_a_reload_but_not_a_step_after_it():
    top = started()
    before, reloaded = Steps(top, "before"), Steps(top, "reloaded")
    before.rename(0, "Gone")
    before.undo()
    assert top.workspace.journal.to_redo("reloaded").kind == "rename"
    reloaded.star(np.array([3]), True)
    assert top.workspace.journal.to_redo("reloaded") is None


def test_adopting_the_k_that_auto_found_keeps_the_corrections():
    view = after(started(), Steps.regroup, Method())
    k = len(view.clustering.clusters)
    view = after(view, Steps.rename, 0, "Mine")
    assert after(view, Steps.adopt, Method(k=k)).groups[0].label == "Mine"
    assert len(after(view, Steps.adopt, Method(k=k + 1)).clustering.clusters) == k + 1


def test_merging_keeps_the_keys_and_so_the_colours_of_the_others():
    top = started()
    merged = after(top, Steps.merge, [2, 1], "Both")
    assert sizes(merged) == {0: 60, 1: 120, 3: 60}
    assert {top.groups[1].terms[0], top.groups[2].terms[0]} <= set(merged.groups[1].terms[:2])
    clustering = merged.clustering
    for number, cluster in enumerate(clustering.clusters):
        assert (
            clustering.rows[clustering.assignments == number].tolist() == cluster.members.tolist()
        )


def test_a_moved_record_fits_its_new_cluster_less_well():
    top = started()
    row = top.groups[0].central[:1]
    moved = after(top, Steps.move, row, 1)
    assert sizes(moved) == {0: 59, 1: 61, 2: 60, 3: 60}
    assert row[0] not in moved.groups[0].central
    assert 0 < moved.standing(row[0]).fit < top.standing(row[0]).fit / 2


def test_two_tabs_keep_each_others_work_and_undo_their_own():
    top = started()
    one, other = Steps(top, "one"), Steps(top, "other")
    one.merge([0, 1], "Both")
    one.star(np.array([3]), True)
    other.move(top.members([2])[:5], 1)  # to a cluster that this tab does not know is merged
    other.star(np.array([7]), True)
    assert sizes(open_view(top.workspace, top.number)) == {0: 125, 2: 55, 3: 60}
    assert top.workspace.starred.tolist() == [3, 7]
    one.undo()
    one.undo()
    assert sizes(open_view(top.workspace, top.number)) == {0: 60, 1: 65, 2: 55, 3: 60}
    assert top.workspace.starred.tolist() == [7]


def test_an_ignored_term_stays_out_of_later_scatters_until_restored():
    view = after(started(), Steps.ignore, "Ozone")
    below = after(view, Steps.gather, np.arange(1, 240, 4), "")
    assert "ozone" not in below.space.names(range(below.space.vectors.shape[1]))
    below = after(below, Steps.ignore, "ozone", False)
    assert "ozone" in below.space.names(range(below.space.vectors.shape[1]))
    with pytest.raises(InputError, match="spelling"):
        Steps(view).ignore("zebra")


@pytest.mark.parametrize("representation", ["words", "mesh"])
@pytest.mark.parametrize("acronym", ["AIDS", "COPD"])
def test_an_acronym_can_be_ignored(acronym, representation):
    records = [replace(r, title=f"{r.title} and {acronym}") for r in papers(40)] + papers(40, 2000)
    before = after(started(records), Steps.regroup, Method(representation=representation))
    view = after(before, Steps.ignore, acronym)
    assert len(view.space.columns) == len(before.space.columns) - 1
    assert after(view, Steps.ignore, acronym.lower(), False).workspace.ignored == ()


def test_the_name_of_a_file_has_no_say_in_the_labels():
    def labels(name):
        workspace = Workspace.create(Collection(papers(), Origin(name)), "me")
        return [g.label for g in open_view(workspace, first_level(workspace)).groups.values()]

    assert labels("air pollution.ris") == labels("x.ris")


def test_filters_can_be_widened_again_and_may_not_leave_nothing():
    top = started()
    reviews = after(top, Steps.filter, Filters(types=("Review",)))
    assert reviews.rows.tolist() == reviews.unfiltered.tolist() == list(range(0, 240, 7))
    assert after(reviews, Steps.filter, Filters()).number == top.number
    with pytest.raises(InputError, match="filters"):
        Steps(top).filter(Filters(languages=("fre",)))


def test_records_without_a_concept_of_the_facet_form_a_group():
    view = after(started(), Steps.regroup, Method(facet="drugs"))
    assert view.groups[UNUSABLE].label == "No drugs and chemicals mentioned"
    assert list(view.groups)[-1] == UNUSABLE and sum(sizes(view).values()) == 240
    assert min(after(view, Steps.gather, view.members([UNUSABLE]), "").groups) == 0


def test_a_chosen_k_is_kept_only_while_there_are_records_for_it():
    top = started(k=8)
    assert after(top, Steps.gather, np.arange(40), "").method.k == 8
    assert after(top, Steps.gather, np.arange(39), "").method.k is None


def test_paths_reach_the_deepest_level_that_holds_each_record():
    top = started()
    below = after(top, Steps.gather, top.members([0]), "")
    inner, outer = below.groups[1].members[0], top.groups[2].members[0]
    assert below.paths(np.array([inner, outer])) == [
        f"asthma > {top.groups[0].label} > {below.groups[1].label}",
        f"asthma > {top.groups[2].label}",
    ]


def test_new_records_join_their_theme_at_every_level_and_corrections_stand():
    top = after(after(started(), Steps.merge, [0, 1], "Both"), Steps.star, np.array([4]), True)
    below = after(top, Steps.gather, top.members([2]), "")
    part = after(
        top,
        Steps.gather,
        top.members([0])[top.members([0]) % 4 == top.groups[0].central[0] % 4],
        "",
    )
    workspace = top.workspace
    later = [*papers(264), Record(pmid="1")]
    assert workspace.add(Collection(later, Origin("asthma"))) == 25
    assert workspace.new.tolist() == list(range(240, 265)) and workspace.starred.tolist() == [4]

    for before in (below, part):
        now = open_view(workspace, before.number)
        assert len(now.rows) == 66 and len(set().union(*themes(now).values())) == 1
        assert now.assignments[:60].tolist() == before.assignments.tolist()
    now = open_view(workspace, top.number)
    assert sizes(now) == {0: 132, 2: 66, 3: 66, UNUSABLE: 1} and now.groups[0].label == "Both"
    assert after(now, Steps.gather, now.members([2]), "").number == below.number


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_can_be_saved_corrected_and_extended(algorithm):
    view = after(started(), Steps.regroup, Method(algorithm, k=6))
    view = after(after(view, Steps.merge, [0, 1], "Both"), Steps.move, np.arange(3), "New")
    view.workspace.add(Collection(papers(250)))
    view = open_view(view.workspace, view.number)
    assert view.members(list(view.groups)).tolist() == list(range(250))
    assert all(row in view.groups[view.standing(row).key].members for row in range(250))


@pytest.mark.parametrize(
    "records",
    [
        papers(1),
        papers(2),
        [replace(paper, abstract="") for paper in papers(5)],
        [replace(papers(1)[0], pmid=str(pmid)) for pmid in range(30)],
        [Record(title="哮喘儿童的治疗"), Record(title="Лечение астмы"), Record()],
        [Record(pmid="1"), Record(pmid="2")],
    ],
    ids=["one", "two", "titles", "identical", "other scripts", "no text"],
)
def test_odd_collections_put_every_record_on_a_card(records):
    view = started(records, k=50)
    assert sum(sizes(view).values()) == len(records)
    assert sum(sizes(after(view, Steps.move, view.rows[:1], "Mine")).values()) == len(records)
