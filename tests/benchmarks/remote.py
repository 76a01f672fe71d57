"""A real server and a real browser."""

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


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield lambda: playwright.chromium.launch(executable_path=shutil.which("chromium"))


def megabytes(server, measure="VmRSS"):
    """VmHWM is the peak."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) // 1024
