"""A player over real HTTP, for tests and benchmarks that need a real server."""

import json
import secrets
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.servers import Server


def until_admitted(send, *args, **fields):
    """The status of a change that is sent again, as a page sends it, while its queue stands still.

    On a loaded machine, a new process's first answers outlast the queue's patience.
    """
    for _ in range(60):
        answer = send(*args, **fields)
        if "The server is busy" not in answer.text:
            break
        time.sleep(0.5)
    return answer.status


class WebPlayer:
    def __init__(self, server: Server, cookies=None):
        self.port = server.port
        self.cookies = {"csrftoken": secrets.token_hex(16)} | (cookies or {})
        self.connection = HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, method, path, body=None, **headers):
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | headers
        headers |= {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: m.coded_value for name, m in SimpleCookie(header).items()}
        content = response.read()
        return SimpleNamespace(
            status=response.status,
            headers=response.headers,
            content=content,
            text=content.decode(errors="replace"),
        )

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **fields):
        return self.send("POST", path, urlencode(fields))

    def upload(self, path, **fields):
        """As a form with files does. Bytes go as a file."""
        parts = {
            k: SimpleUploadedFile("a", v) if isinstance(v, bytes) else v for k, v in fields.items()
        }
        body = encode_multipart(BOUNDARY, parts)
        return self.send("POST", path, body, **{"Content-Type": MULTIPART_CONTENT})

    def edit(self, army, operation, **fields):
        return self.send("POST", f"{army}{operation}/", urlencode(fields), **{"HX-Request": "true"})

    def entries(self, army):
        return json.loads(self.get(f"{army}roster.json").text)["entries"]

    def start(self, *names, faction="polaris"):
        """The address of a new army of these units."""
        army = self.post("/", edition="2005", faction=faction, budget="").headers["Location"]
        buttons = BeautifulSoup(self.get(army).text, "html.parser").select(
            "#offers [name=statlist]"
        )
        self.cards = {each["aria-label"].removeprefix("Add "): each["value"] for each in buttons}
        for name in names:
            assert self.edit(army, "add", statlist=self.cards[name]).status == 200
        return army
