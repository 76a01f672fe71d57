"""Several workers on PostgreSQL, as docs/hosting.md starts them."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.servers import ROOT, environment
from tests.web import WebPlayer, until_admitted

pytestmark = pytest.mark.skipif(
    "DATABASE_URL" not in os.environ or os.name != "posix", reason="needs PostgreSQL and a Unix"
)
SETTINGS = """
from armybuilder.settings import *
THROTTLES["guest"] = (6, 10**9)
"""


@pytest.fixture(params=[["--preload"], []], ids=["preloaded", "each alone"])
def workers(request, tmp_path, database):
    (tmp_path / "strict.py").write_text(SETTINGS)
    env = environment(
        tmp_path / "data",
        **database,
        DJANGO_SETTINGS_MODULE="strict",
        PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}",
        ARMYBUILDER_TRUSTED_PROXY="127.0.0.1",
        XDG_RUNTIME_DIR=str(tmp_path),
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        flags = [*request.param, "--workers=3", "--threads=12", f"--bind=fd://{listener.fileno()}"]
        process = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *flags, "armybuilder.wsgi"],
            env=env,
            cwd=tmp_path,
            pass_fds=[listener.fileno()],
        )
        port = listener.getsockname()[1]
    yield SimpleNamespace(port=port)
    process.terminate()
    process.wait()


def test_workers_serve_one_site_and_share_its_throttles(workers):
    owner = WebPlayer(workers)
    army = owner.start("Tribunators")

    def add(number):
        tab, card = WebPlayer(workers, owner.cookies), owner.cards["Raptor"]
        return until_admitted(tab.edit, army, "add", statlist=card, once=number // 2)

    def new_guest(address):
        form, proxy = "edition=2005&faction=polaris", {"X-Forwarded-For": f"10.0.0.1, {address}"}
        return until_admitted(WebPlayer(workers).send, "POST", "/", form, **proxy)

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(add, range(40))) == {200}
        statuses = list(pool.map(new_guest, ["192.0.2.1"] * 40))
    assert (statuses.count(302), statuses.count(429), new_guest("192.0.2.2")) == (6, 34, 302)
    tab = WebPlayer(workers, owner.cookies)
    assert len(tab.entries(army)) == 21
    assert tab.get(f"{army}print.pdf").content.startswith(b"%PDF")
