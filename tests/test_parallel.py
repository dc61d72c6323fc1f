import math
import os
import socket
from itertools import count, islice

import pytest

from docclust import parallel
from docclust.errors import DocclustError
from docclust.parallel import run_all
from docclust.records import Record
from docclust.sources import library_files
from docclust.sources.library import Library
from tests.standin import set_xml


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("size", [0, 1, 30])
def test_results_come_in_order(size):
    assert list(run_all(math.factorial, range(size))) == [math.factorial(n) for n in range(size)]


def test_tasks_are_drawn_only_as_needed():
    endless = count()
    results = run_all(abs, endless)
    assert list(islice(results, 3)) == [0, 1, 2]
    results.close()
    assert next(endless) < 1000


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="negative"):
        list(run_all(math.factorial, [1, -1, 2]))


def test_a_lost_worker_gets_a_message():
    with pytest.raises(DocclustError, match="worker process was ended"):
        list(run_all(os._exit, [1, 1]))


def test_a_cluster_builds_the_same_library(scheduler, tmp_path, monkeypatch):
    monkeypatch.setattr(library_files, "PIECE_BYTES", 5000)
    paths = [tmp_path / f"pubmed26n000{n}.xml" for n in (1, 2)]
    for n, path in enumerate(paths):
        records = [Record(str(pmid), f"file {n}") for pmid in range(1 + 50 * n, 101 + 50 * n)]
        path.write_text(set_xml(records, deleted=[str(n + 1)]))
    built = []
    for name, address in (("local", None), ("dask", scheduler)):
        (tmp_path / name).mkdir()
        library = Library(tmp_path / name)
        built.append((library.add(paths, scheduler=address), list(library.records())))
    assert built[0] == built[1]
    assert len(built[0][1]) == 148


def test_an_absent_scheduler_gets_a_message(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(DocclustError, match="No Dask scheduler answers"):
            list(run_all(abs, [1], f"tcp://127.0.0.1:{unused.getsockname()[1]}"))
