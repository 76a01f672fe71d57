"""Small files that would take gigabytes are refused before they are built."""

import io
import zipfile

import pytest

from armybuilder.formats import archives, detect
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.sheets.files import write_xlsx

COLLECTION = b'{"format":"bronepekhota-collection","version":1,"rosters":[%s]}'


def wide_xlsx():
    with zipfile.ZipFile(io.BytesIO(write_xlsx([["Row", "Name"]]))) as book:
        members = [(name, book.read(name)) for name in book.namelist()]
    row = b"<c/>" * 4_000_000 + b"</row>"
    return archives.zipped((name, xml.replace(b"</row>", row)) for name, xml in members)


def zip_of_objects():
    return archives.zipped([("all.json", COLLECTION % (b"{}," * 6_600_000 + b"{}"))])


@pytest.mark.parametrize("make", [wide_xlsx, zip_of_objects])
def test_values_are_counted_first(make):
    with pytest.raises(Unreadable, match="too many values"):
        detect.read(make())


def test_checking_stops_at_the_first_bad_item():
    with pytest.raises(Unreadable, match="rosters → 1") as refusal:
        detect.read(COLLECTION % (b"0," * 10_000 + b"0"))
    assert refusal.value.__cause__.error_count() == 1
