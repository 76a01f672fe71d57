"""WebKit, the engine of iPhones, over plain WebDriver."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from tests.programs import free_port, program


def eventually(check):
    for _ in range(200):
        with suppress(URLError):
            if found := check():
                return found
        time.sleep(0.1)
    return check()


class WebKit:
    def __init__(self, port):
        self.root = f"http://127.0.0.1:{port}/session"
        self.root += "/" + eventually(lambda: self.post("", capabilities={}))["sessionId"]

    def post(self, path, **body):
        request = Request(self.root + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)["value"]

    def run(self, script, *args):
        return self.post("/execute/sync", script=script, args=args)

    def shows(self, selector):
        return eventually(
            lambda: self.run("return !!document.querySelector(arguments[0])", selector)
        )

    def tap(self, selector):
        assert self.shows(selector), selector
        eventually(lambda: self.run("return document.readyState === 'complete'"))
        [element] = self.post("/element", using="css selector", value=selector).values()
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        time.sleep(0.4)  # or it would be taken for half of a double tap
        self.post(f"/element/{element}/click")


@contextmanager
def running(home, zoom=1):
    """Its window is never as narrow as a phone, but a `zoom` leaves a page that little room."""
    port = free_port()
    driver = subprocess.Popen(
        [program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"],
        env=os.environ
        | {"HOME": str(home), "LANGUAGE": "en", "LANG": "C.UTF-8", "GDK_DPI_SCALE": str(zoom)},
        start_new_session=True,
    )
    try:
        yield WebKit(port)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
