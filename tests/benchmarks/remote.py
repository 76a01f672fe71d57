"""A real server and a real browser."""

import os
import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.servers import Server, fresh_database


@contextmanager
def running(database_url=None):
    with tempfile.TemporaryDirectory() as folder, fresh_database(database_url) as env:
        server = Server(Path(folder, "data"), env=env)
        try:
            yield server
        finally:
            server.stop()


def on_each_database():
    """A running server on SQLite, then on PostgreSQL if one is given, each with its name."""
    databases = {"SQLite": None}
    if url := os.environ.get("BENCHMARK_DATABASE_URL"):
        databases["PostgreSQL"] = url
    for name, url in databases.items():
        with running(url) as server:
            yield name, server


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield lambda: playwright.chromium.launch(executable_path=shutil.which("chromium"))


def megabytes(server, measure="VmRSS"):
    """VmHWM is the peak."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) // 1024
