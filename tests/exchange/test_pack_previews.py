"""The preview of a pack is its result."""

import io
import json
from dataclasses import replace

import openpyxl
import pytest
from django.utils import translation

from armybuilder.catalogue import browsing
from armybuilder.formats import detect
from armybuilder.formats.documents import Unreadable
from rules.text import Name
from tests.exchange.test_importing import bring_in, press, preview
from tests.factories import CardFactory, PackFactory, RosterFactory
from tests.helpers import card, edit, parsed, words


@pytest.fixture
def pack(player):
    pack = PackFactory(owner=player, name="Patrol")
    for name in ("Kept", "Dearer", "Gone"):
        CardFactory(pack=pack, slug=name.lower(), name=name)
    return pack


def costs(pack):
    return {str(each.name): each.figures.cost for each in browsing.contents(pack).values()}


def test_what_is_shown_is_done_and_can_be_undone(client, pack):
    before, file = costs(pack), client.get(f"{pack.get_absolute_url()}pack.json").json()
    file["name"], (_kept, dearer, gone) = "Watch", file["cards"]
    dearer["figures"]["cost"] = 75
    gone |= {"id": "new", "name": {"ru": "New"}}

    page = press(client, preview(client, json.dumps(file).encode()), "Replace a pack")
    for shown in ("Patrol → Watch", "Will be removed Gone", "Cost: 60 → 75", "as they are Kept"):
        assert shown in words(page)

    done = press(client, page, "Import")
    pack.refresh_from_db()
    assert (pack.name, costs(pack)) == ("Watch", {"Kept": 60, "Dearer": 75, "New": 60})
    client.post(done.context["undo_offer"].url)
    pack.refresh_from_db()
    assert (pack.name, costs(pack)) == ("Patrol", before)


def test_a_friends_pack_is_promised_a_copy(client, stranger, pack):
    pack.subscribers.add(stranger.player)
    file = client.get(f"{pack.get_absolute_url()}pack.json").content
    assert "a copy of your own" in words(preview(stranger, file))


def template(client, **cells):
    """The English one, with these cells of its first card typed over."""
    book = openpyxl.load_workbook(io.BytesIO(client.get("/import/template-2005.xlsx").content))
    header, first = list(book.active.iter_rows(max_row=2))
    for title, cell in zip(header, first, strict=True):
        if title.value in cells:
            cell.value = cells[title.value]
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_english_template_is_english_and_takes_the_name_typed(client, db):
    assert client.get("/import/template-2005.csv").text.replace("–", "").lstrip("\ufeff").isascii()
    first = detect.read(template(client, Name="Watch")).packs[0].cards[0]
    assert first.name == Name("Watch", "Watch")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_sheet_keeps_both_names(client, pack, language):
    file = client.get(f"{pack.get_absolute_url()}pack.csv", headers={"accept-language": language})
    with translation.override("en"):
        assert detect.read(file.content).packs[0].cards[0].figures == card("raptor").figures


def test_a_formula_without_a_result_is_refused_and_a_rounding_error_is_not(client, db):
    with pytest.raises(Unreadable, match=r"Row 2.*Cost.*formula"):
        detect.read(template(client, Cost="=1+2"))
    assert (
        detect.read(template(client, Cost=80.00000000000001)).packs[0].cards[0].figures.cost == 80
    )


def test_a_renamed_weapon_stays_mounted_when_another_row_goes():
    old = card("werewolf")
    _first, *rest, last = old.arsenal
    arsenal = (*rest, replace(last, name=Name("Другое", "Other")))
    new = replace(old, figures=replace(old.figures, arsenal=arsenal, fits=(), either_or=()))
    assert old.carry_over([1, len(old.arsenal)], new) == [len(arsenal)]


def test_a_new_card_does_not_default_into_an_imported_pack(client, stranger, pack):
    bring_in(stranger, client.get(f"{pack.get_absolute_url()}pack.json").content)
    menu = parsed(stranger.get("/packs/new-card/")).select_one("[name=pack]")
    assert (menu.select("[selected]"), menu.option.text) == ([], "New pack")


def test_a_search_finds_cards_in_a_pack_that_is_switched_off(client, player, pack):
    roster = RosterFactory(owner=player)
    assert "which is switched off: Dearer" in words(
        client.get(roster.get_absolute_url(), {"q": "dear"})
    )
    assert "Add Dearer" in edit(client, roster, "pack", use=pack.pk, q="dear").text
