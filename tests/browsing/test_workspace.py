import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from docclust.browsing import saved
from docclust.browsing.trail import Steps, first_level
from docclust.browsing.view import open_view
from docclust.errors import DocclustError, InputError
from docclust.records import Collection, Origin, Record, Search
from docclust.representations.corpus import Corpus
from docclust.workspace import Workspace
from tests.browsing.workspaces import after, started, summary
from tests.papers import papers


def copied(workspace):
    """The same file under another id, so that nothing cached can answer for it."""
    shutil.copy(saved.path_of(workspace.id, "me"), saved.path_of("0" * 32, "me"))
    return Workspace.open("0" * 32, "me")


def test_records_and_origin_come_back_exactly():
    origin = Origin("a & b", Search("a & b", "library", None), 9000, "a AND b", ("note",), "2024")
    records = [*papers(2100), Record(title=" β ", extra={"title": "another"})]
    collection = copied(Workspace.create(Collection(records, origin), "me")).collection
    assert (collection.records, collection.origin) == (records, origin)


def test_saved_work_opens_without_reading_the_text(monkeypatch):
    top = after(started(), Steps.merge, [0, 1], "Both")
    below = after(top, Steps.gather, top.members([0]), "")
    monkeypatch.delattr(Corpus, "tokens")
    workspace = copied(top.workspace)
    assert summary(open_view(workspace, first_level(workspace))) == summary(below)


def test_a_version_1_file_opens_as_it_did():
    path = saved.path_of("1" * 32, "me")
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name("version_1.sql").read_text())
    workspace = Workspace.open("1" * 32, "me")
    view = open_view(workspace, first_level(workspace))
    assert view.path == ["asthma", "Renamed"] and view.rows.tolist() == [0, 4, 8]
    assert [g.members.tolist() for g in view.parent.groups.values()] == [
        [3, 7, 11],
        [1, 2, 5, 6, 9, 10],
        [0, 4, 8],
    ]
    assert [workspace.collection[row].pmid for row in workspace.starred] == ["1005"]


def test_only_the_owner_can_open_list_or_delete():
    workspace = started().workspace
    with pytest.raises(InputError, match="not here"):
        Workspace.open(workspace.id, "you")
    saved.delete(workspace.id, "you")
    assert saved.recent("you") == []
    assert [(s.id, s.name, s.size) for s in saved.recent("me")] == [(workspace.id, "asthma", 240)]


@pytest.mark.parametrize("id", ["", "../library", "A" * 32, "0" * 32 + "\n"])
def test_a_malformed_id_is_refused(id):
    with pytest.raises(InputError, match="not here"):
        Workspace.open(id, "me")


def test_a_deleted_workspace_is_not_brought_back_by_an_open_tab():
    view = started()
    saved.delete(view.workspace.id, "me")
    with pytest.raises(InputError, match="not here"):
        Steps(view).rename(0, "Late")
    assert saved.recent("me") == []


def test_newer_and_damaged_files_are_refused_but_listed():
    newer, damaged = (saved.path_of(started().workspace.id, "me") for _ in range(2))
    with closing(sqlite3.connect(newer)) as database:
        database.execute("PRAGMA user_version = 2")
    damaged.write_text(json.dumps("not a database" * 20))
    with pytest.raises(InputError, match="newer docclust"):
        Workspace.open(newer.stem, "me")
    with pytest.raises(DocclustError, match="damaged"):
        Workspace.open(damaged.stem, "me")
    assert len(saved.recent("me")) == 2


def test_a_cancelled_save_leaves_nothing():
    def cancel(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Workspace.create(Collection(papers(2100)), "me", cancel)
    assert saved.recent("me") == []


def test_tabs_working_at_once_lose_nothing_and_repeat_nothing():
    top = started()

    def work(tab):
        workspace = Workspace.open(top.workspace.id, "me")
        steps = Steps(open_view(workspace, top.number), str(tab))
        steps.star(np.array([tab]), True)
        workspace.add(Collection(papers(241 + tab)))
        return summary(open_view(workspace, top.number))[0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(8))) == [["asthma"]] * 8
    workspace = copied(top.workspace)
    assert workspace.starred.tolist() == list(range(8))
    assert workspace.collection.records == papers(248)
    assert open_view(workspace, top.number).rows.tolist() == list(range(248))


def test_added_records_that_share_only_a_title_are_all_kept():
    editorials = [Record(title="Editorial", year=year) for year in (2001, 2002, 2003)]
    workspace = Workspace.create(Collection(editorials[:1]), "me")
    assert workspace.add(Collection(editorials)) == 2
