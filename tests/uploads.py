"""Files that are small, or within the limits, and costly to read."""

import base64
import io
import json
import random
import zipfile
from dataclasses import replace
from itertools import cycle, islice

from PIL import Image

from armybuilder.formats import archives, collection_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.card_json import write_card
from armybuilder.formats.documents import MOST_VALUES, MOST_VALUES_IN_PARTS, count_values
from armybuilder.formats.sheets.files import write_xlsx
from rules.evaluation import evaluate

COLLECTION = b'{"format":"bronepekhota-collection","version":1,"%s":[%s]}'
UNITS = ["tribunators", "locust", "reapers", "demolisher", "raptor", "mortar"]


def listing(section, item, times):
    return COLLECTION % (section.encode(), b",".join([item] * times))


def zeros():
    return listing("rosters", b"0", 1_500_000)


def wide_xlsx():
    with zipfile.ZipFile(io.BytesIO(write_xlsx([["Row", "Name"]]))) as book:
        members = [(name, book.read(name)) for name in book.namelist()]
    row = b"<c/>" * 4_000_000 + b"</row>"
    return archives.zipped((name, xml.replace(b"</row>", row)) for name, xml in members)


def zip_of_objects():
    return archives.zipped([("all.json", listing("rosters", b"{}", 6_600_000))])


def zip_of_keys():
    items = (b"{%s}" % b",".join(b'"%x":1' % (n << 8 | k) for k in range(256)) for n in range(6000))
    return archives.zipped([("all.json", COLLECTION % (b"battles", b",".join(items)))])


def parts_of_emoji(parts=9):
    item = ('{"a":"🙂%s"}' % ("a" * 500_000)).encode()
    return archives.zipped_parts([listing("battles", item, 10)] * parts)


def _ignored(items):
    """A zip of one collection, with these in a field that is parsed and then ignored."""
    return archives.zipped([("all.json", COLLECTION % (b"ignored", items.encode()))])


def _up_to_the_cap(item):
    count = 16 * int(0.99 * MOST_VALUES) // count_values(f"{item}," * 16)
    return _ignored(",".join([item] * count))


def nested_objects():
    return _up_to_the_cap('{"🙂":' * 50 + "0" + "}" * 50)


def hidden_keys():
    """No two are alike, and each ends with a quote."""
    keys = (chr(0x4E00 + n // 5000) + chr(0x4E00 + n % 5000) for n in range(MOST_VALUES // 4))
    return _ignored("{" + ",".join(f'"{key}\\"":1' for key in keys) + "}")


def short_texts():
    return _up_to_the_cap('"🙂ab"')


def wide_texts():
    return _ignored(",".join(['"🙂\\u0000%sи\u0306"' % ("a" * 1_000_000)] * 20))


def roster_of_names():
    names = b",".join([b'{"ru":"a"}'] * 400_000)
    return b'{"format":"bronepekhota-roster","version":1,"cards":[%s]}' % names


def download(**sections):
    document = {"format": collection_json.FORMAT, "version": 1, **sections}
    return archives.zipped_parts(collection_json.in_parts(document, 4 << 20))


def exported_army(size):
    entries = [{"unit": unit} for unit in islice(cycle(UNITS), size)]
    head = {"format": roster_json.FORMAT, "version": 1, "edition": "2005", "faction": "polaris"}
    return roster_json.write(evaluate(roster_json.read(head | {"entries": entries})))


def armies(count=300, size=500):
    army = exported_army(size)
    return download(rosters=[army | {"name": f"Army {n}"} for n in range(count)])


def notes_then_wide_texts():
    """Parts that fill memory with what must be kept, and then the costliest one to parse."""
    army = exported_army(500)
    army["entries"] = [entry | {"note": "🙂" + "a" * 1999} for entry in army["entries"]]
    notes = listing("rosters", json.dumps(army, ensure_ascii=False).encode(), 2)
    with zipfile.ZipFile(io.BytesIO(wide_texts())) as archive:
        last = archive.read("all.json")
    count = (MOST_VALUES_IN_PARTS - count_values(last.decode())) // count_values(notes.decode())
    return archives.zipped_parts([notes] * count + [last])


def frozen_lists(count=1500):
    army = exported_army(12)
    return download(frozen=[army | {"name": f"List {n}"} for n in range(count)])


def packs(count, size):
    raptor = bundle().revisions["2005", "raptor"][-1]
    head = {"format": "bronepekhota-pack", "version": 1}
    return download(
        packs=[
            head
            | {
                "name": f"Pack {pack}",
                "cards": [
                    write_card(replace(raptor, id=f"card-{pack}-{n}", faction=None))
                    for n in range(size)
                ],
            }
            for pack in range(count)
        ]
    )


def picture(kind, megapixels, mode="RGB", **options):
    side = int(megapixels**0.5 * 1000)
    Image.new(mode, (side, side)).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photos(count=190):
    chance, items = random.Random(1), []
    for _edition, unit in islice(cycle(bundle().revisions), count):
        noise = Image.frombytes("RGB", (500, 500), chance.randbytes(750_000))
        noise.save(file := io.BytesIO(), "JPEG")
        items.append({"unit": unit, "jpeg": base64.b64encode(file.getvalue()).decode()})
    return download(photos=items)
