"""Starts the app, and takes the steps that most browser tests begin with."""

import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

from playwright.sync_api import expect

from docclust.browsing.map import warm_up

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds; a first run compiles the kernels


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class App:
    """The app in a process of its own: `with App(home, standin.url) as app`."""

    def __init__(self, home, eutils_url, launcher=("-m", "streamlit"), **environment):
        self.home = home
        self.launcher = launcher
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home.with_suffix(".log")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("NCBI", "DOCCLUST"))}
        self.environment = inherited | {
            "DOCCLUST_HOME": str(home),
            "DOCCLUST_EUTILS_URL": eutils_url,
            **environment,
        }

    def start(self):
        warm_up().join()  # after an install, compiling UMAP can outlast any test's patience
        command = [sys.executable, *self.launcher, "run", str(ROOT / "app.py")]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"],
                env=self.environment,
                cwd=self.home.parent,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The app did not start:\n{self.log.read_text()}")

    def kill(self):
        """End the process with no warning, as `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def settle(page):
    """Wait until the page's script has run to its end, and its elements are drawn."""
    page.wait_for_timeout(300)
    app = page.get_by_test_id("stApp")
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    expect(app).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)  # an element's code is still loading


def go_to(page, title):
    """Follow a link of the navigation bar."""
    page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
    settle(page)


def search(page, query):
    """Run a query from the Search page."""
    box = page.get_by_role("textbox", name="Query")
    box.fill(query)
    box.press("Enter")
    settle(page)


def upload(page, records, name="records.jsonl"):
    """Import records from the Search page."""
    content = "\n".join(json.dumps(_flat(record)) for record in records)
    upload_files(page, {name: content.encode()})


def _flat(record):
    fields = asdict(record)
    return fields.pop("extra") | fields


def upload_files(page, contents):
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": c} for name, c in contents.items()]
    )
    page.get_by_role("button", name=f"Import {len(contents)} file").click()
    settle(page)


def browse(page):
    """Go on from a search or an import to its clusters."""
    page.get_by_role("button", name="Browse the clusters").click()
    page.wait_for_url("**/browse?*")
    settle(page)
