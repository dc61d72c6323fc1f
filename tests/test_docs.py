import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from docclust.sources.export import export
from docclust.sources.library import Library
from tests.papers import papers

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def examples(language):
    text = (ROOT / "docs" / "command-line-and-python.md").read_text("utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def test_the_examples_run(tmp_path):
    """The library holds made-up papers in place of the sample, which is slow to load."""
    found = [replace(p, title=p.title.replace("asthma", "breast cancer")) for p in papers()]
    (tmp_path / "library.jsonl").write_bytes(b"".join(export(found, "jsonl")))
    Library().add([tmp_path / "library.jsonl"])
    commands = [["-m", *shlex.split(line)] for line in examples("sh").splitlines()]
    for arguments in [*commands, ["-c", examples("python")]]:
        ran = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True)
        assert ran.returncode == 0, ran.stderr.decode()
    assert "omalizumab" in (tmp_path / "by-drug.csv").read_text("utf-8").lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
