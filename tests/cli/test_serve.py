import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from packaging.version import Version

from armybuilder.cli import lan
from armybuilder.players import guests
from tests.helpers import edit
from tests.servers import ROOT, run_command
from tests.web import WebPlayer


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers)) as response:
        return response.read()


def test_a_first_start_makes_everything(serve):
    server = serve()
    assert b"Werewolf" in fetch(f"{server.url}/catalogue/2005/")
    if os.name == "posix":
        assert (server.data_dir / "secret_key").stat().st_mode & 0o077 == 0
    with pytest.raises(HTTPError) as missing:
        fetch(f"{server.url}/nowhere")
    with missing.value as page:
        assert b"Nothing here" in page.read()  # and not the DEBUG page


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run_command(tmp_path, "--no-browser", "--port", port)
    assert done.returncode == 1
    assert done.stderr == f"armybuilder: Port {port} is busy. Choose another with --port.\n"


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    done = run_command(tmp_path / "file" / "data", "--no-browser")
    [line] = done.stderr.splitlines()
    assert (done.returncode, line.startswith("armybuilder: Cannot write to")) == (1, True)


def test_lan_prints_an_address_and_a_qr_code(serve):
    server = serve("--lan", "--host", "127.0.0.1")
    assert f"On your network it is at {server.url}/" in server.process.stdout.readline()
    assert "█" in server.process.stdout.readline()


def plug_in(monkeypatch, **adapters):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: found)


def test_a_home_network_is_preferred_and_virtual_adapters_come_last(monkeypatch):
    real = ["127.0.0.1", "172.17.0.1", ("::1", 0, 0), "169.254.3.3", "192.168.100.5"]
    plug_in(monkeypatch, vboxnet0=["192.168.56.1"], tun0=["10.8.0.2"], wlan0=real)
    assert lan.addresses() == ["192.168.100.5", "172.17.0.1", "192.168.56.1", "10.8.0.2"]


def test_a_new_address_is_accepted_only_if_it_is_this_computers(monkeypatch, settings):
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["192.168.1.5"], "http://192.168.1.5:8000"
    plug_in(monkeypatch, wlan0=["192.168.1.9"])
    for host in ("192.168.1.9", "example.org"):
        lan.following(lambda *_: [])({"HTTP_HOST": f"{host}:8000", "SERVER_PORT": "8000"}, None)
    assert settings.ALLOWED_HOSTS == ["192.168.1.5", "192.168.1.9"]
    assert settings.LAN_URL == "http://192.168.1.9:8000"


@pytest.mark.parametrize(
    ("visitor", "cookie", "led_to"),
    [
        ("192.168.1.5", "", "http://127.0.0.1:8000/r/t/?a=1"),
        ("192.168.1.5", f"{guests.COOKIE}=mine", None),
        ("192.168.1.6", "", None),
    ],
)
def test_a_host_who_opens_their_own_link_stays_themselves(rf, visitor, cookie, led_to):
    headers = {"Host": "192.168.1.5:8000", "Accept": "text/html", "Cookie": cookie}
    request, answer = (
        rf.get("/r/t/?a=1", headers=headers, REMOTE_ADDR=visitor, SERVER_PORT="8000"),
        {},
    )
    lan.keeping_the_host(lambda *_: [])(request.environ, lambda _, sent: answer.update(sent))
    assert answer.get("Location") == led_to


def test_a_guest_on_a_lan_is_always_told_what_an_account_keeps(client, roster, settings):
    edit(client, roster, "settings", name="Watch")
    settings.ALLOWED_HOSTS = ["192.168.1.5", "testserver"]
    hosts = ["192.168.1.5", "192.168.1.5", "testserver"]
    pages = [client.get("/armies/", HTTP_HOST=host).text for host in hosts]
    assert ["the Wi-Fi may change" in page for page in pages] == [True, True, False]


def test_a_cyrillic_public_address_is_answered(serve):
    server = serve(env={"ARMYBUILDER_PUBLIC_URL": "https://пример.рф"})
    answer = WebPlayer(server).send("GET", "/healthz", Host="xn--e1afmkfd.xn--p1ai")
    assert answer.content == b"ok"


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("uv") and shutil.which("git")), reason="needs uv and git")
def test_each_commit_builds_a_later_version_whatever_its_tags(tmp_path):
    for name in ("pyproject.toml", "README.md", "armybuilder/locale/build_hook.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)

    def git(*words):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    def built(folder):
        subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder], cwd=tmp_path, check=True)
        [wheel] = tmp_path.glob(f"{folder}/*.whl")
        return Version(wheel.name.split("-")[1])

    versions = [Version("1.0.0"), built("no-git")]
    git("init")
    for tag in ("club_night2", "before-2026-12"):
        git("commit", "--allow-empty", "-m", "Change")
        git("tag", tag)
        versions.append(built(tag))
    assert versions == sorted(set(versions))
    assert versions[-1].public == "1.1.post2"


@pytest.mark.skipif(not shutil.which("uv"), reason="building the wheel needs uv on PATH")
def test_the_wheel_runs_outside_the_checkout(serve, tmp_path):
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    # Without the site module, the editable install of the checkout is out of reach.
    libraries = [entry for entry in sys.path if entry.endswith("site-packages")]
    server = serve(
        command=[sys.executable, "-S", "-m", "armybuilder"],
        env={"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *libraries])},
    )
    page = fetch(f"{server.url}/catalogue/2005/mortar/", **{"Accept-Language": "ru"}).decode()
    assert "Скорострельность" in page
    static = re.search(r'"(/static/\w+/)css/base.css"', page)[1]
    assert fetch(f"{server.url}{static}fonts/fira-sans-condensed-700.woff2").startswith(b"wOF2")


def test_starting_imports_no_heavy_library(tmp_path):
    heavy = ["pydantic", "icepool", "typst", "openpyxl", "rapidfuzz", "networkx"]
    script = f"import sys, armybuilder.urls; print([m for m in {heavy} if m in sys.modules])"
    assert run_command(tmp_path, "manage", "shell", "-v0", "-c", script).stdout == "[]\n"
