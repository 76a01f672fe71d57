import io
import json
import zipfile
from dataclasses import replace

import jsonschema
import openpyxl
import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats import detect, pack_json, roster_json, schemas
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, dump_json
from armybuilder.formats.sheets import files, writing
from rules.evaluation import evaluate
from rules.text import Name
from tests import strategies
from tests.helpers import army, card, cases
from tests.servers import ROOT

CLEAN = [
    ["Row", "Name", "Faction", "Cost", "How many", "Army rank", "Speed", "Range", "Power", "Armor"],
    ["Squad", "Фонарщики", "Polaris", "55", "", "", "", "", "", ""],
    ["Trooper", "", "", "", "2", "3", "4", "D6+1", "2D6", "3"],
]
RUSSIAN = [
    ["Наши карточки"],
    [],
    [
        " СТРОКА",
        "название",
        "Фракция",
        "Стоимость",
        "Сколько",
        "Ранг",
        "Скорость",
        "Дальность",
        "Мощность",
        "Броня",
    ],
    ["отряд", "Фонарщики ", "Империя Полярис", "55,0"],
    ["", "", ""],
    ["боец", "", "", "", "2", "3", "4", "д6 + 1", "2к6", "3,00"],
]


def as_csv(rows, separator=",", end="\n", encoding="utf-8"):
    return end.join(separator.join(row) for row in rows).encode(encoding)


def pack_in(data):
    return detect.read(data, "cards.x").packs[0]


@given(strategies.packs(), st.sampled_from(["en", "ru"]), st.sampled_from(["en", "ru"]))
def test_a_pack_survives_every_format(pack, writer, reader):
    with translation.override(writer):
        rows = writing.write(pack)
    document = pack_json.write(pack)
    with translation.override(reader):
        for data in (
            dump_json(document).encode(),
            files.write_csv(rows, ";"),
            files.write_xlsx(rows),
        ):
            assert pack_in(data) == pack


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_2025_card_survives_a_spreadsheet(language):
    cards = [
        replace(each.as_custom(strategies.PACK), revision=1) for each in bundle().cards("2025")
    ]
    with translation.override(language):
        rows = writing.write(pack_json.CardSet(strategies.PACK, "Pack", (), tuple(cards)))
    for data in (files.write_csv(rows, ";"), files.write_xlsx(rows)):
        assert list(pack_in(data).cards) == cards


@given(strategies.packs())
def test_a_roster_of_custom_cards_survives_its_file(pack):
    edition = pack.cards[0].edition
    units = [card for card in pack.cards if card.edition == edition]
    original = replace(army(*units, edition=edition), faction=pack.factions[0])
    export = roster_json.write(evaluate(original))
    assert roster_json.write(evaluate(roster_json.read(json.loads(dump_json(export))))) == export


@pytest.mark.parametrize(
    "data",
    [
        as_csv(RUSSIAN, ";", "\r\n", "cp1251"),
        as_csv(RUSSIAN, "\t", "\r\n", "utf-16"),
        as_csv(RUSSIAN, ";", "\n", "utf-8-sig"),
        files.write_xlsx([row + [""] * (10 - len(row)) for row in RUSSIAN]),
    ],
    ids=["windows", "unicode text", "byte-order mark", "xlsx"],
)
def test_a_messy_sheet_gives_the_same_cards_as_a_clean_one(data):
    clean = pack_in(as_csv(CLEAN))
    assert (pack_in(data), clean.cards[0].size) == (clean, 2)


@pytest.mark.parametrize(
    ("row", "column", "text", "message"),
    [
        (2, 7, "six", "Row 3, «Range»: “six” is not a roll"),
        (2, 8, "", "Row 3, «Power»: A weapon needs both"),
        (1, 3, "55.5", "Row 2, «Cost»: “55.5” is not a whole number"),
        (1, 3, "10000", "Row 2, «Cost»: Too large: the limit is 9999"),
        (1, 2, "Orks", "Row 2, «Faction»: There is no faction"),
        (2, 4, "25", "Row 3: Too many: the limit is 24"),
        (2, 3, "5", "Row 3, «Cost»: This sort of row has no such figure"),
        (2, 0, "Tank", "Row 3, «Row»: “Tank” must be one of"),
        (2, 4, "0", "Row 2: Troopers: This cannot be empty"),
    ],
)
def test_a_bad_cell_is_named_with_its_row(row, column, text, message):
    rows = [list(cells) for cells in CLEAN]
    rows[row][column] = text
    with pytest.raises(Unreadable, match=message):
        pack_in(as_csv(rows))


def test_a_name_starting_with_equals_stays_text():
    formula = replace(card("mortar"), name=Name("=1+1", "=1+1"), pack=strategies.PACK)
    rows = writing.write(pack_json.CardSet(strategies.PACK, "Pack", (), (formula,)))
    cell = openpyxl.load_workbook(io.BytesIO(files.write_xlsx(rows))).active["B3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert ",'=1+1," in files.write_csv(rows, ",").decode()


def bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (21 << 20))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bomb(), "20 MB"),
        (files.write_xlsx(CLEAN)[:-200], "cut short"),
        (files.write_xlsx([["Milk", "Eggs"]]), "No sheet has"),
        (as_csv([CLEAN[0], *[CLEAN[1]] * 2001]), "2000 cards"),
        (as_csv(CLEAN[:1]), "no cards"),
        (b'{"format": "bronepekhota-pack", "version": 2}', "version 2"),
        (b'{"hello": 1}', "not a roster"),
        (b"[]", "not a roster"),
        (b"null", "not a roster"),
        (b'// mine\n{\n"entries": [{"unit": "raptor"}]}', "JSON is broken"),
        (b"Dear diary", "no unit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_specific_refusal(data, cause):
    with pytest.raises(Unreadable, match=cause):
        detect.read(data)


def test_the_schemas_describe_our_files():
    for file in (ROOT / "fixtures").glob("*.json"):
        jsonschema.validate(json.loads(file.read_bytes()), schemas.schema("pack"))
    export = roster_json.write(evaluate(army("tribunators", "helix", "mortar")))
    for document in (export, cases("rosters.json")[3]["roster"]):
        jsonschema.validate(document, schemas.schema("roster"))
    export["cards"][1]["figures"]["hull"] = 61
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(export, schemas.schema("roster"))
