"""The commands in the docs, typed as they are printed. Only the port is a free one.

A server's paths are moved into a temporary folder, and what needs root has a stand-in.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from armybuilder.cli import arguments
from tests.programs import free_port, is_listening, program, until
from tests.servers import ROOT, environment
from tests.web import WebPlayer

pexpect = pytest.importorskip("pexpect")
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SYSTEM_PATH = re.compile(r"(?<![^ =])(?=/(opt|etc|usr|var)/)")
STAND_INS = {
    "sudo": 'exec "$@"',
    "id": "echo 0",
    "apt": "",
    "useradd": "",
    "chown": "",
    "journalctl": 'cat "$PRETEND_ROOT/journal"',
    **{
        name: f'exec "{sys.executable}" "{ROOT}/tests/pretend_systemd.py" {name} "$@"'
        for name in ("systemctl", "systemd-run")
    },
}


def blocks(page):
    found = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / page).read_text("utf-8"))
    return [each.splitlines() for each in found]


def block(page, word):
    """The first that has it."""
    return next(lines for lines in blocks(page) if any(word in line for line in lines))


def test_the_readmes_first_line_leads_to_the_russian_page():
    assert "(docs/ru.md)" in (ROOT / "README.md").read_text("utf-8").splitlines()[0]


def test_both_languages_give_the_same_commands():
    english = [(ROOT / page).read_text("utf-8") for page in ("README.md", "docs/hosting.md")]
    russian = (ROOT / "docs/ru.md").read_text("utf-8")
    for command in re.findall(r"\| `(.*)` \|", russian):
        assert f"`{command}`" in english[0]
    others = [lines for lines in blocks("docs/ru.md") if lines not in blocks("docs/hosting.md")]
    readme = [line for lines in blocks("README.md") for line in lines]
    assert [line for lines in others for line in lines if line not in readme] == [
        "sudo systemctl restart armybuilder"  # which the English gives within a sentence
    ]


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_every_page_has_only_real_commands_and_links(page):
    for line in (line for lines in blocks(page) for line in lines):
        assert " #" not in line, "neither cmd nor an interactive zsh takes it for a comment"
        if found := re.match(r"(uv run |/opt/armybuilder/bin/)?armybuilder\b(.*)", line):
            assert arguments.parse(shlex.split(found[2])).command
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


class Terminal:
    """In a fresh download, as a user with an empty home folder."""

    def __init__(self, folder, language):
        unshipped = shutil.ignore_patterns(".*", "tests", "__pycache__", "*.mo", "uv.lock")
        self.cwd = shutil.copytree(ROOT, folder / "download", ignore=unshipped)
        (home := folder / "home").mkdir()
        cache = subprocess.check_output([program("uv"), "cache", "dir"], text=True).strip()
        outside = environment(folder, LC_ALL="", LANGUAGE=language, LANG="C.UTF-8")
        ours = ("ARMYBUILDER_", "XDG_", "VIRTUAL_ENV", "UV_TOOL")
        self.env = {name: value for name, value in outside.items() if not name.startswith(ours)}
        self.env |= {"HOME": str(home), "SHELL": "/bin/bash", "BROWSER": "true"}
        self.env |= {"UV_CACHE_DIR": cache, "PIP_CACHE_DIR": str(folder / "pip")}
        # Nothing of the checkout is on PATH, so `armybuilder` must come from the commands.
        self.bin = folder / "bin"
        self.bin.mkdir()
        self.env["PATH"] = f"{self.bin}:/usr/bin:/bin"
        (self.bin / "python3").symlink_to(os.path.realpath(sys.executable))
        self.stand_in("uv", f'exec "{shutil.which("uv")}" "$@"')

    def stand_in(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def start(self, line):
        """Each line gets a new terminal, which reads what `uv tool update-shell` wrote."""
        words = ["-c", f"[ ! -f ~/.bashrc ] || . ~/.bashrc; {line}"]
        options = {"cwd": self.cwd, "env": self.env, "encoding": "utf-8", "timeout": 600}
        return pexpect.spawn("/bin/bash", words, **options)

    def type(self, line):
        command = self.start(line)
        while asked := command.expect([pexpect.EOF, "Имя пользователя.*: $", "Password.*: $"]):
            command.sendline("Хозяин" if asked == 1 else "correct horse 42")
        assert command.wait() == 0, f"{line}\n{command.before}"
        return command.before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="types into bash")
@pytest.mark.parametrize(
    ("page", "language", "greeting"),
    [("README.md", "en", "The army builder is at"), ("docs/ru.md", "ru", "открыт по адресу")],
)
def test_a_laptop(tmp_path, page, language, greeting):
    terminal = Terminal(tmp_path, language)
    lines = [line for lines in blocks(page) for line in lines]
    serving = [line for line in lines if re.fullmatch("armybuilder( --lan)?", line)]
    for line in (line for line in lines if line.startswith("uv tool")):
        terminal.type(line)
    assert serving
    for line in serving:
        site = terminal.start(f"exec {line} --port 0")
        try:
            site.expect(rf"{greeting} http://127\.0\.0\.1:(\d+)/")
            player = WebPlayer(SimpleNamespace(port=int(site.match[1])))
            assert len(player.entries(player.start("Raptor"))) == 1
            site.sendintr()
            assert site.read().strip().endswith(".backup")
        finally:
            site.close(force=True)


class PlayerBehindProxy(WebPlayer):
    def send(self, *request, **headers):
        forwarded = {"Host": "army.example.org", "Origin": "https://army.example.org"}
        self.connection.close()  # the site may have been restarted
        return super().send(*request, **headers, **forwarded)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="a server is Debian or Ubuntu")
def test_a_server_loses_its_database_and_gets_it_back(tmp_path):
    """By the Russian page, whose commands are the English one's."""
    terminal, root, port = Terminal(tmp_path, "ru"), tmp_path / "root", free_port()
    for folder in ("etc/systemd/system", "etc/caddy", "usr/local/bin", "opt"):
        (root / folder).mkdir(parents=True)
    for name, script in STAND_INS.items():
        terminal.stand_in(name, script)
    (terminal.bin / "caddy").symlink_to(program("caddy"))
    terminal.env |= {"PRETEND_ROOT": str(root)}
    terminal.env["PATH"] += f":{root}/usr/local/bin"

    def follow(word):
        said = ""
        for line in block("docs/ru.md", word):
            makes_files = "server-files" in line
            said += terminal.type(
                SYSTEM_PATH.sub(str(root), line) + f" --port {port}" * makes_files
            )
            for file in (terminal.cwd / "server").iterdir() if makes_files else ():
                file.write_text(SYSTEM_PATH.sub(str(root), file.read_text("utf-8")), "utf-8")
        until(lambda: is_listening(port))
        return said

    try:
        follow("createsuperuser")
        player = PlayerBehindProxy(SimpleNamespace(port=port))
        army = player.start("Raptor")
        until(lambda: list(root.glob("var/lib/armybuilder-backups/*.backup")))
        assert "(игроков: 2, армий: 1)" in follow("armybuilder backups")
        assert "открыт по адресу" in follow("journalctl")

        shutil.rmtree(root / "var/lib/armybuilder")
        follow("restore --latest")
        assert len(player.entries(army)) == 1
        for line in blocks("docs/ru.md")[-1]:  # the upgrade
            terminal.type(SYSTEM_PATH.sub(str(root), line))
        until(lambda: is_listening(port))
        player.post("/account/sign-in/", username="Хозяин", password="correct horse 42")
        assert "Last backup" in player.get("/admin/").text
    finally:
        if (root / "armybuilder.pid").exists():
            terminal.type("systemctl stop armybuilder")
