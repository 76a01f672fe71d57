"""The costliest uploads that we know of, against the server's memory and its write lock."""

import base64
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from tests import uploads
from tests.benchmarks.remote import megabytes, running
from tests.web import WebPlayer

REFUSED = {
    "1.5 million zeros": uploads.zeros,
    "4 million cells": uploads.wide_xlsx,
    "6.6 million objects": uploads.zip_of_objects,
    "1.5 million keys": uploads.zip_of_keys,
    "400,000 names": uploads.roster_of_names,
    "50 MB of wide text": partial(uploads.parts_of_emoji, 10),
}
TAKEN = {
    "nested objects, up to the cap": uploads.nested_objects,
    "20 MB of wide texts": uploads.wide_texts,
    "short texts, up to the cap": uploads.short_texts,
    "keys that end with a quote": uploads.hidden_keys,
    "300 armies of 500 entries": uploads.armies,
    "2,000 armies of 12": partial(uploads.armies, 2000, 12),
    "1,500 frozen lists": uploads.frozen_lists,
    "5,000 cards in packs": partial(uploads.packs, 4, 1250),
    "200 packs": partial(uploads.packs, 200, 1),
    "28 MB of photos": uploads.photos,
}
PICTURES = {
    "a JPEG": partial(uploads.picture, "JPEG", 50),
    "a progressive JPEG": partial(uploads.picture, "JPEG", 16, "CMYK", progressive=True),
    "a PNG": partial(uploads.picture, "PNG", 13, "LA"),
    "a GIF": partial(uploads.picture, "GIF", 13, "P"),
    "a WebP": partial(uploads.picture, "WEBP", 9, "RGBA"),
    "an AVIF": partial(uploads.picture, "AVIF", 9, "RGBA", speed=10, subsampling="4:4:4"),
}


def run():
    files = {name: make() for name, make in (REFUSED | TAKEN | PICTURES).items()}
    peaks, locks = {}, {}
    for name, data in files.items():
        with running() as server, ThreadPoolExecutor() as pool:
            job = pool.submit(_send, server, name, data)
            locks[name] = _longest_lock(server, job)
            job.result()
            peaks[name] = megabytes(server, "VmHWM")
    name = max(peaks, key=peaks.get)
    result = f"{peaks[name]} MB, for {name}"
    yield f"Peak memory, of {len(files)} costly uploads", result, "≤ 300 MB", peaks[name] <= 300
    name = max(locks, key=locks.get)
    yield "Their longest write lock", f"{locks[name]:.1f} s, for {name}", "≤ 5 s", locks[name] <= 5
    with running() as server:
        _import(WebPlayer(server), uploads.notes_then_wide_texts(), is_sound=True)
        peak = megabytes(server, "VmHWM")
    yield "Peak memory, of a zip crafted to fill both caps", f"{peak} MB", "≤ 300 MB", peak <= 300
    with running() as server:
        before = megabytes(server)
        for name, data in files.items():
            _send(server, name, data)
        peak = megabytes(server, "VmHWM")
    result = f"{peak - before} MB more ({peak} against {before})"
    yield "All of them in turn, on one server", result, "≤ 300 MB more", peak - before <= 300


def _send(server, name, data):
    if name in PICTURES:
        _set_photo(WebPlayer(server), data)
    else:
        _import(WebPlayer(server), data, is_sound=name in TAKEN)


def _import(player, data, *, is_sound):
    status = player.upload("/import/", file=data).status
    assert status == (200 if is_sound else 422)
    if is_sound:
        payload = base64.b64encode(data).decode()
        assert player.upload("/import/", payload=payload, confirm="1").status == 302


def _set_photo(player, data):
    player.start()
    answer = player.upload(f"/photos/{player.cards['Raptor']}/", photo=data)
    assert answer.status == 302
    assert "megapixels" not in player.get("/").text


def _longest_lock(server, job):
    longest = 0
    with closing(sqlite3.connect(server.data_dir / "armybuilder.sqlite3", timeout=600)) as other:
        while not job.done():
            start = time.perf_counter()
            other.execute("BEGIN IMMEDIATE")
            other.rollback()
            longest = max(longest, time.perf_counter() - start)
            time.sleep(0.05)
    return longest
