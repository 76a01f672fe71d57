"""From starting the process to its first page, against `django-admin startproject`."""

import socket
import subprocess
import sys
import tempfile
import time
from urllib.request import urlopen

from tests.benchmarks.timing import at_most, medians
from tests.servers import COMMAND, environment


def run():
    with tempfile.TemporaryDirectory() as folder:
        env = environment(f"{folder}/data")
        subprocess.run(
            [sys.executable, "-m", "django", "startproject", "bare", folder], env=env, check=True
        )

        def launching(*command):
            return lambda turn: _first_page(command, folder, env)

        ours = launching(*COMMAND, "--no-browser", "--port={}")
        bare = launching(
            sys.executable, "-m", "waitress", "--listen=127.0.0.1:{}", "bare.wsgi:application"
        )
        yield at_most(
            "Second launch to first page against a bare project", *medians(ours, bare, rounds=7), 2
        )


def _first_page(command, folder, env):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [word.format(port) for word in command], cwd=folder, env=env, **quiet
    ) as server:
        try:
            for _ in range(3000):
                try:
                    return urlopen(f"http://127.0.0.1:{port}/").read()
                except OSError:
                    time.sleep(0.01)
            raise TimeoutError(command)
        finally:
            server.kill()
