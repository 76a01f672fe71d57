import queue
import threading

from armybuilder.ops import chores, daily_backups, housekeeping


def test_a_site_backs_up_and_tidies_only_once_it_is_used(monkeypatch):
    done = queue.Queue()

    def tidy():
        done.put(threading.current_thread())
        raise SystemExit

    monkeypatch.setattr(chores, "FIRST_PAUSE", 0)
    monkeypatch.setattr(daily_backups, "back_up_if_due", lambda: done.put("backup"))
    monkeypatch.setattr(housekeeping, "tidy", tidy)
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    site = chores.with_chores(lambda *_: ["page"])
    assert site({"PATH_INFO": "/healthz"}, None) == ["page"]
    [worker] = (each for each in threading.enumerate() if each.name == "chores")
    worker.join(0.2)
    assert done.empty()
    site({"PATH_INFO": "/"}, None)
    assert [done.get(timeout=30), done.get(timeout=30)] == ["backup", worker]
    worker.join()


def test_a_chore_that_fails_is_tried_again_in_an_hour(monkeypatch, caplog):
    tries = []

    def back_up():
        tries.append(now)
        raise OSError("no such disk")

    chore = chores.Chore(back_up, rest=0, failed="No backup.")
    monkeypatch.setattr(chores.time, "time", lambda: now)
    for now in (0, 3599, 3600):  # noqa: B007
        chore.run_if_due()
    assert (tries, "no such disk" in caplog.text) == ([0, 3600], True)
