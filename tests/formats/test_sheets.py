"""Spreadsheets as people edit and save them."""

import io
import random

import openpyxl
import pytest
from django.utils import translation

from armybuilder.formats import detect
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import CardSet
from armybuilder.formats.sheets import files, writing
from rules.editions import EDITIONS
from rules.statlist import Kind
from tests.formats.test_packs import CLEAN, as_csv
from tests.helpers import CASES, card


def saved(name):
    found = detect.read((CASES / "libreoffice" / f"{name}.xlsx").read_bytes())
    assert found.notes == ()
    return [each.figures for each in found.packs[0].cards]


def rows_of(cards):
    return writing.write(CardSet(None, "Cards", (), tuple(cards)))


@pytest.fixture
def unedited():
    with translation.override("ru"):
        rows = rows_of(map(card, EDITIONS["2005"].examples))
    return [each.figures for each in detect.read(files.write_xlsx(rows)).packs[0].cards]


def test_deleted_rows(unedited):
    squad, vehicle = saved("rows-deleted")
    assert (squad.troopers, vehicle) == (unedited[0].troopers[:5], unedited[1])


def test_inserted_rows(unedited):
    squad, *machines = saved("rows-inserted")
    assert (squad.troopers[:6], machines) == (unedited[0].troopers, unedited[1:])
    assert [(each.rank, each.speed, each.armor) for each in squad.troopers[6:]] == [(3, 5, 4)]


def test_formatted_columns(unedited):
    assert saved("columns-formatted") == unedited


def test_troopers_sorted_within_their_card(unedited):
    assert saved("troopers-sorted")[0].troopers == tuple(
        unedited[0].troopers[n] for n in (5, 4, 0, 1, 2, 3)
    )


@pytest.mark.parametrize("name", ["sorted-by-name", "sorted-by-cost"])
def test_a_sorted_table_is_refused_as_such(name):
    with pytest.raises(Unreadable, match="if you sorted the table"):
        saved(name)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("kinds", [[Kind.GUN], [Kind.SQUAD], list(Kind)], ids=len)
def test_no_sort_is_misread_in_silence(edition, kinds):
    chance = random.Random(1)
    offered = [each for each in bundle().cards(edition) if each.kind in kinds]
    for _ in range(4):
        header, *rows = rows_of(chance.sample(offered, min(len(offered), chance.randint(2, 3))))
        cards = detect.read(files.write_csv([header, *rows], ";")).packs[0].cards
        for column in range(6):
            filled = [row for row in rows if row[column]]  # empty cells go last, either way
            for reverse in (False, True):
                ordered = sorted(filled, key=lambda row: row[column].casefold(), reverse=reverse)
                table = [header, *ordered, *(row for row in rows if not row[column])]
                try:
                    found = detect.read(files.write_csv(table, ";"))
                except Unreadable:
                    continue
                is_same = {x.figures for x in found.packs[0].cards} == {x.figures for x in cards}
                assert is_same or "sorted" in str(found.notes), [row[:2] for row in table]


def test_a_row_far_down_is_still_over_the_limit():
    book = openpyxl.load_workbook(io.BytesIO(files.write_xlsx(CLEAN)))
    book.active.cell(files.MOST_ROWS + 1, 1, "Squad")
    book.save(file := io.BytesIO())
    with pytest.raises(Unreadable, match="120000 rows"):
        detect.read(file.getvalue())


def test_a_second_sheet_of_cards_is_named_as_left_out():
    book = openpyxl.load_workbook(io.BytesIO(files.write_xlsx(CLEAN)))
    book.copy_worksheet(book.active).title = "More"
    book.save(file := io.BytesIO())
    assert detect.read(file.getvalue()).notes == ("Only one sheet is read. Left out: More.",)


@pytest.mark.parametrize("write", [as_csv, files.write_xlsx])
@pytest.mark.parametrize("column", [0, 1])
def test_a_missing_column_is_named(write, column):
    rows = [row[:column] + row[column + 1 :] for row in CLEAN]
    rows[1][-1] = "Raptor"  # which a typed list would find
    with pytest.raises(Unreadable, match=f"Row 1: The column “{CLEAN[0][column]}” is missing"):
        detect.read(write(rows))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Строка;Редакция;Фракция;Сколько;Стоимость\nОтряд;2005;Империя Полярис;;80", "Name"),
        ("Тип;Фракция;Ранг\nОтряд;Полярис;\nБоец;;2", "Name"),
        ("Название;Ранг;Броня\nРаптор;;\n;2;3", "Row"),
        ("Название;Ранг;Броня\nФонарщики;2;3", "Row"),
    ],
)
def test_a_missing_column_is_named_in_a_small_table(text, column):
    with pytest.raises(Unreadable, match=f"Row 1: The column “{column}” is missing"):
        detect.read(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "Название;Ранг;Стоимость\nРаптор",
        "Название;Ранг;Броня\nРаптор;1;3",
        "Полярис 500\nРаптор x2\nскорость, броня",
        'Полярис 500\n"Раптор" x2\nскорость, броня',
        "Полярис 500\nЮнит | Тип | Ранг | Цена\nРаптор | машина | 1 | 60",
        "Полярис 500\nЮнит;Тип;Цена\nТрибунаторы;отряд;140",
    ],
)
def test_an_army_list_in_columns_is_not_taken_for_a_pack(text):
    assert detect.read(text.encode()).readings


def test_a_sheet_of_notes_before_the_cards_is_passed_over():
    book = openpyxl.load_workbook(io.BytesIO(files.write_xlsx(CLEAN)))
    book.create_sheet("Notes", 0).append(["Speed", "Armor"])
    book.save(file := io.BytesIO())
    assert detect.read(file.getvalue()).packs[0].cards


@pytest.mark.parametrize("row", [1, 2], ids=["card", "trooper"])
def test_a_cost_in_2002_is_explained(row):
    rows = [[*cells, ""] for cells in rows_of([card(EDITIONS["2002"].examples[0], "2002")])]
    rows[0][-1], rows[row][-1] = "Cost", "5"
    with pytest.raises(Unreadable, match="«Cost»: In the 2002 edition the army rank sets the cost"):
        detect.read(files.write_csv(rows, ";"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("-1", "negative"), ("−1", "negative"), ("'-1", "negative"), ("12345678901", "too large")],
)
def test_a_figure_out_of_range_is_not_called_a_fraction(text, cause):
    rows = [list(cells) for cells in CLEAN]
    rows[1][3] = text
    with pytest.raises(Unreadable, match=f"«Cost».*{cause}"):
        detect.read(as_csv(rows))


@pytest.mark.parametrize("place", [0, 1])
def test_a_card_without_an_edition_has_its_neighbours(place):
    rows = rows_of([card("mortar", "2025"), card("raptor", "2025")])
    [row for row in rows[1:] if row[2]][place][2] = ""
    assert {x.edition for x in detect.read(files.write_csv(rows, ";")).packs[0].cards} == {"2025"}
