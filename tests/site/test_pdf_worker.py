"""PDFs are made in a worker process, behind a short queue."""

import pytest
from django.core.cache import caches

from armybuilder.site.pdf import worker

PDF = "/missions/assault/print.pdf"
pytestmark = pytest.mark.django_db


@pytest.fixture
def own(monkeypatch):
    own = worker.Worker()
    monkeypatch.setattr(worker, "typeset", own.typeset)
    caches["printed"].clear()
    yield own
    own.stop()


def test_a_full_queue_says_so_and_still_gives_what_is_cached(client, own):
    first = client.get(PDF).content
    for _ in range(worker.PLACES):
        assert own.places.acquire(blocking=False)
    assert client.get(PDF).content == first
    refused = client.get(PDF, headers={"Accept-Language": "ru"})
    assert (refused.status_code, refused["Retry-After"]) == (503, "60")


def test_a_long_wait_gives_up_its_place(client, own, monkeypatch):
    monkeypatch.setattr(worker, "WAIT_SECONDS", 0)
    with own.turn:
        for _ in range(worker.PLACES):
            assert "Other PDFs are being made" in client.get(PDF).text
    assert client.get(PDF).content.startswith(b"%PDF")


def test_a_job_past_its_time_is_ended_and_the_next_is_made(client, own, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(worker, "WORK_SECONDS", 0)
        assert "Choose fewer cards" in client.get(PDF).text
    assert client.get(PDF).content.startswith(b"%PDF")


def test_the_worker_is_replaced_after_its_share_of_work(client, own, monkeypatch):
    client.get(PDF)
    process = own.process
    assert process.poll() is None
    monkeypatch.setattr(worker, "WORKER_BYTES", 0)
    assert client.get("/missions/hunt/print.pdf").content.startswith(b"%PDF")
    assert process.poll() is not None


def test_large_jobs_leave_room_for_small_ones(client, db, monkeypatch):
    monkeypatch.setattr(worker, "LARGE", 10)
    paths = ["/catalogue/2005/print.pdf", "/catalogue/2005/mortar/print.pdf"]
    with worker.room_for(11), worker.room_for(11):
        assert [client.get(path).status_code for path in paths] == [503, 200]
    assert client.get("/catalogue/2005/print/").status_code == 200
