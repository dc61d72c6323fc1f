import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test, and a closed local port in place of NLM."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DOCCLUST_HOME", os.fspath(folder))
    monkeypatch.setenv("DOCCLUST_EUTILS_URL", "http://127.0.0.1:9/")
    monkeypatch.setenv("DOCCLUST_MESH_URL", "http://127.0.0.1:9/")
    monkeypatch.delenv("NCBI_EMAIL", raising=False)
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of public evaluation data, which a plain clone does not have."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the public evaluation data is not beside this checkout")
    return SHARED
