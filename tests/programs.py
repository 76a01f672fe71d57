"""Other people's programs, which tests start for real."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest


def program(*names):
    """The path of the first that is installed. Without one the test skips, unless it is CI's."""
    places = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    path = next(filter(None, (shutil.which(name, path=places) for name in names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {names[0]} on PATH")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(check, seconds=90):
    """What `check` gives, once that is true and it no longer fails to connect."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := check():
                return found
        time.sleep(0.1)
    raise AssertionError(f"still not so after {seconds} s")


def is_listening(port):
    with socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def running(command, is_ready, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            until(lambda: process.poll() is not None or is_ready())
            assert process.poll() is None, f"{command[0]} did not start"
            yield process
        finally:
            process.terminate()
