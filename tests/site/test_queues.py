"""A request waits for its place only while the queue moves."""

from contextlib import ExitStack
from threading import Timer

import pytest

from armybuilder.site.load_limits import queues


def test_a_queue_that_stands_still_turns_requests_away_until_it_moves():
    queue = queues.RequestQueue(1, patience=0.01)
    with queue.place(), pytest.raises(queues.Stuck), queue.place():
        pass
    with queue.place():
        pass


def test_a_request_waits_its_turn_however_long_the_queue_was_idle(monkeypatch):
    queue, events = queues.RequestQueue(1, patience=60), []
    later = queues.monotonic() + 3600
    monkeypatch.setattr(queues, "monotonic", lambda: later)
    first = ExitStack()
    first.enter_context(queue.place())
    first.callback(events.append, "first leaves")
    Timer(0.1, first.close).start()
    with queue.place():
        events.append("second enters")
    assert events == ["first leaves", "second enters"]


def test_uploads_and_edits_queue_apart(client, roster, monkeypatch):
    monkeypatch.setattr(queues, "UPLOADS", queues.RequestQueue(0, patience=0))
    assert client.post("/import/", {"text": "Raptor"}).status_code == 503
    assert client.post("/photos/1/").status_code == 503
    assert client.get("/import/").status_code == 200
    assert client.post(f"{roster.get_absolute_url()}settings/", {"name": "N"}).status_code == 302
