import subprocess
import sys
import threading
import time
from http.client import HTTPSConnection
from pathlib import Path
from wsgiref.simple_server import make_server

import pytest

from tests.programs import program
from tests.proxies import Nginx
from tests.servers import run_command

pytestmark = pytest.mark.slow


def server_files(tmp_path, domain):
    return run_command(tmp_path / "data", "server-files", domain, tmp_path / "server")


def test_systemd_accepts_the_unit_and_rates_it_as_hardened(tmp_path):
    server_files(tmp_path, "army.example.org")
    unit = tmp_path / "server" / "armybuilder.service"
    # It checks that the program exists.
    unit.write_text(unit.read_text().replace("/opt/armybuilder", sys.prefix))
    analyze = program("systemd-analyze")
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, "armybuilder" in verified.stderr) == (0, False), verified.stderr
    rating = [analyze, "security", "--offline=true", "--threshold=20", unit]
    assert subprocess.run(rating, capture_output=True).returncode == 0


@pytest.mark.parametrize("typed", ["пример.рф", "HTTPS://Пример.РФ/", " пример.рф. "])
def test_a_domain_is_taken_as_people_type_it(tmp_path, typed):
    assert server_files(tmp_path, typed).returncode == 0
    files = {file.name: file.read_text("utf-8") for file in (tmp_path / "server").iterdir()}
    assert "\nARMYBUILDER_PUBLIC_URL=https://пример.рф\n" in files["armybuilder.env"]
    assert "\nxn--e1afmkfd.xn--p1ai {\n" in files["Caddyfile"]
    assert "server_name xn--e1afmkfd.xn--p1ai;" in files["nginx.conf"]
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("typed", ["", "a b.ru", "a.ru/army", "a.ru:8443", "192.0.2.1", "a..ru"])
def test_what_is_no_domain_is_refused(tmp_path, typed):
    done = server_files(tmp_path, typed)
    assert (done.returncode, "is not a domain" in done.stderr) == (2, True)
    assert not (tmp_path / "server").exists()


def test_a_second_run_corrects_the_domain(tmp_path):
    for domain in ("amry.example.org", "army.example.org"):
        assert server_files(tmp_path, domain).returncode == 0
    assert "\narmy.example.org {" in (tmp_path / "server" / "Caddyfile").read_text()


def test_no_other_file_is_overwritten(tmp_path):
    (tmp_path / "server").mkdir()
    Path(tmp_path, "server", "Caddyfile").write_text("mine")
    assert "Caddyfile exists already" in server_files(tmp_path, "army.example.org").stderr
    assert [file.read_text() for file in (tmp_path / "server").iterdir()] == ["mine"]


def test_nginx_waits_for_a_pdf_that_takes_over_a_minute(tmp_path):
    def slow_pdf(environ, start_response):
        time.sleep(62)
        start_response("200 OK", [])
        return [b"%PDF"]

    with make_server("127.0.0.1", 0, slow_pdf) as site:
        threading.Thread(target=site.handle_request, daemon=True).start()
        (nginx := Nginx(tmp_path)).in_front_of(site.server_port)
        with nginx.running():
            connection = HTTPSConnection("localhost", nginx.port, context=nginx.trust())
            connection.request("GET", "/print.pdf")
            assert connection.getresponse().read() == b"%PDF"
