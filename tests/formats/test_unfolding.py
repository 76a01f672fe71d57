"""Small files that would take gigabytes are refused before they are built."""

import json

import pytest
from PIL import Image

from armybuilder.formats import archives, collection_json, detect, pictures
from armybuilder.formats.documents import (
    MOST_VALUES,
    MOST_VALUES_IN_PARTS,
    Unreadable,
    count_values,
)
from tests import uploads


@pytest.mark.parametrize("make", [uploads.wide_xlsx, uploads.zip_of_objects, uploads.zip_of_keys])
def test_values_are_counted_first(make):
    with pytest.raises(Unreadable, match="too many values"):
        detect.read(make())


def test_parts_are_counted_together():
    part = uploads.listing("ignored", b"0", MOST_VALUES_IN_PARTS // 3)
    assert detect.read(archives.zipped_parts([part] * 2)).is_collection
    with pytest.raises(Unreadable, match="import its parts in turn"):
        detect.read(archives.zipped_parts([part] * 3))


def test_the_most_entries_that_one_import_takes_are_within_the_cap():
    counts = [count_values(part.decode()) for part in archives.parts_of(uploads.armies())]
    assert max(counts) <= MOST_VALUES
    assert sum(counts) <= MOST_VALUES_IN_PARTS


def test_an_item_is_read_as_its_part_is_and_a_refusal_says_which():
    def read_item(section, item):
        if item["n"] == 3:
            raise Unreadable("No.")
        return section, item["n"]

    parts = [uploads.listing("battles", b'{"n":%d}' % n, 1) for n in (1, 2, 3)]
    found = detect.read(archives.zipped_parts(parts[:2]), read_item=read_item)
    assert found.sections == {"battles": [("battles", 1), ("battles", 2)]}
    with pytest.raises(Unreadable, match="battles → 3: No"):
        detect.read(archives.zipped_parts(parts), read_item=read_item)


def test_checking_stops_at_the_first_bad_item():
    with pytest.raises(Unreadable, match="rosters → 1") as refusal:
        detect.read(uploads.listing("rosters", b"0", 10_000))
    assert refusal.value.__cause__.error_count() == 1


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("ITEMS", lambda: uploads.armies(5, 1)),
        ("ENTRIES", lambda: uploads.armies(3, 2)),
        ("CARDS", lambda: uploads.packs(2, 3)),
        ("PACKS", lambda: uploads.packs(5, 1)),
    ],
)
def test_a_download_past_a_limit_is_refused_whole_and_taken_in_parts(limit, make, monkeypatch):
    whole = detect.read(make())
    monkeypatch.setattr(f"rules.limits.COLLECTION_{limit}", 4)
    with pytest.raises(Unreadable, match="too much for one import"):
        detect.read(make())
    parts = [detect.read(part) for part in archives.parts_of(make())]
    assert [x for part in parts for x in (*part.packs, *part.armies)] == [
        *whole.packs,
        *whole.armies,
    ]


@pytest.mark.parametrize(
    ("kind", "options", "most"),
    [("JPEG", {"progressive": True}, 16), ("PNG", {}, 13), ("WEBP", {"method": 0}, 9)],
)
def test_a_picture_that_must_be_held_whole_has_a_lower_limit(kind, options, most):
    with pytest.raises(Unreadable, match=f"limit of {most} megapixels"):
        pictures.read(uploads.picture(kind, most + 1, "L", **options))


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_a_cameras_jpeg_may_be_larger(mode):
    assert pictures.read(uploads.picture("JPEG", 21, mode)).card.startswith(b"\xff\xd8")


def test_so_may_one_with_a_preview_inside():
    preview = {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}
    assert pictures.read(uploads.picture("MPO", 21, **preview)).card.startswith(b"\xff\xd8")


@pytest.mark.slow
@pytest.mark.parametrize("size", [12, 500])
def test_armies_come_in_from_the_10_mb_parts_of_an_earlier_release(size):
    army = uploads.exported_army(size)
    count = (10 << 20) // len(json.dumps(army, ensure_ascii=False, separators=",:").encode())
    document = {"format": collection_json.FORMAT, "version": 1, "rosters": [army] * (count + 1)}
    parts = list(collection_json.in_parts(document, 10 << 20))
    assert len(detect.read(parts[0]).armies) == count
    assert len(detect.read(archives.zipped_parts(parts)).armies) == count + 1


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(12, 2318), (500, 260)])
def test_a_tournament_near_the_limit_of_an_earlier_release_is_within_the_cap(size, count):
    handed = {"round": 1, "problems": [], "flagged": [], "older": [], "accepted": False}
    lists = [handed | {"document": uploads.exported_army(size)}] * count
    tournament = {"entrants": [{"lists": lists}]}
    found = detect.read(uploads.download(tournaments=[tournament]))
    assert found.sections == {"tournaments": [tournament]}


def test_a_part_of_the_size_that_earlier_versions_made_comes_in_alone():
    part = uploads.listing("photos", b'{"jpeg":"%s"}' % (b"A" * 1_000_000), 10)
    assert len(detect.read(part).sections["photos"]) == 10
