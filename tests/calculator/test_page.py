"""The calculator's address, saving and printing."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import Pack
from armybuilder.players.models import Player
from rules import limits
from tests import pdfs
from tests.factories import PackFactory
from tests.helpers import data_value, parsed, words

pytestmark = pytest.mark.django_db
URL = "/calculator/"
WALKER = {
    "kind": "vehicle",
    "name": "<b>Гром</b>",
    "body": "um-2",
    "weapon1": "atc-76",
    "weapon2": "atc-76",
}


def saved(player):
    return [card for pack in player.packs.all() for card in browsing.contents(pack).values()]


def test_the_address_holds_the_design_and_a_visit_stores_nothing(client):
    page = client.get(URL, WALKER)
    assert data_value(page, "cost") == "255"
    assert "41 + 41 + 120 + 50 = 252, rounded up" in words(page)
    assert parsed(page).select_one(".card-name").text.strip() == "<b>Гром</b>"
    assert parsed(page).select_one("[name=body] [selected]")["value"] == "um-2"
    assert not Player.objects.exists()


def test_an_answer_redraws_no_control(client):
    answer = client.get(URL, {"weapon2": "sniper"}, headers={"HX-Request": "true"})
    assert not parsed(answer).select("input, select, button")
    assert parsed(answer).select_one("#outline-trooper2").text.split() == ["sniper", "rifle", "135"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("race=elf", "Race. The address has a choice that is not in this list"),
        ("race=", "Race. The address has a choice"),
        ("size=7", "Troopers in the squad. The address has a choice"),
        ("weapon3=%00", "Weapon. The address has a choice"),
        ("race=clone&race=mutant", "gives “race” more than once"),
        ("kind=squad&kind=vehicle", "gives “kind” more than once"),
        ("weapon=dice&range=D6&power=9D20", "Power. The formula prices one to three"),
        ("weapon=dice&range=D6&power=D6&heavy=maybe", "neither yes nor no"),
        ("weapon=dice&range=D6&power=D6&heavy=1&heavy=0", "gives “heavy” more than once"),
        ("faction=nobody", "a faction that you do not have"),
        ("name=" + "x" * 121, "at most 120"),
        ("kind=gun", "does not cover guns"),
        ("kind=ship", "does not know"),
        ("edition=2005", "only for the 2025 edition"),
        ("kind=vehicle&chassis=stationary", "Chassis. The address has a choice"),
        ("kind=vehicle&zone2=" + "9" * 5000, "from 0 to 60"),
        ("kind=vehicle&weapon1=dice&range1=D6&power1=D6&ammo1=0", "from 1 to 60"),
        ("kind=vehicle&weapon1=dice&range1=D6&power1=D6%2B99&ammo1=1", "up to +20"),
    ],
)
def test_a_bad_address_is_named_and_gets_no_price(client, player, query, message):
    for page in (
        client.get(f"{URL}?{query}"),
        client.get(f"{URL}print.pdf?{query}", follow=True),
        client.post(URL, query, content_type="application/x-www-form-urlencoded"),
    ):
        assert page.status_code == 422
        assert message in words(page)
        assert not parsed(page).select("#cost, .card")
    assert saved(player) == []


def test_a_choice_that_is_not_listed_stays_until_it_is_mended(client):
    page = parsed(client.get(URL, {"race": "<elf>"}))
    assert page.select_one("[name=race] [selected]")["value"] == "<elf>"


def test_a_misspelt_field_is_named(client):
    assert "has left them out: wepon." in words(client.get(URL, {"wepon": "sniper"}))


def test_saving_twice_makes_one_card_with_the_formulas_price(client):
    first, second = (client.post(URL, WALKER | {"faction": "polaris"}) for _tap in range(2))
    [card] = saved(Player.objects.get())
    assert first.url == second.url == browsing.card_url(card)
    assert (card.figures.cost, card.faction.id, card.revision) == (255, "polaris", 1)
    assert data_value(client.get(first.url), "formula-price") == "255"


def test_the_dearest_design_can_be_saved_and_opened(client):
    weapon = {
        "weapon": "dice",
        "range": "3D20+20",
        "power": "3D20+20",
        "ammo": 60,
        "property": "blast2",
    }
    slots = {f"{name}{slot}": value for name, value in weapon.items() for slot in range(1, 6)}
    page = client.post(URL, {"kind": "vehicle", "chassis": "flyer", **slots}, follow=True)
    assert 2000 < int(data_value(page, "formula-price")) <= limits.COST


def test_saving_again_leaves_an_edited_card_alone(client, player):
    client.post(URL, WALKER)
    [card] = saved(player)
    CardStore(player).cards([replace(card, figures=replace(card.figures, cost=9))], supersede=True)
    for _tap in range(2):
        client.post(URL, WALKER)
    assert sorted(each.figures.cost for each in saved(player)) == [9, 255]


def test_it_saves_only_to_a_pack_of_ones_own(client, player):
    mine, theirs = PackFactory(owner=player), PackFactory()
    refused = client.post(URL, WALKER | {"pack": theirs.pk})
    assert (refused.status_code, data_value(refused, "cost")) == (422, "255")
    assert "no longer have that pack" in words(refused)
    client.post(URL, WALKER | {"pack": mine.pk})
    assert [card.pack for card in saved(player)] == [mine.pk]
    assert not browsing.contents(Pack.objects.get(pk=theirs.pk))


def test_a_full_pack_refuses_and_keeps_the_design(client, player, monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 1)
    client.post(URL, {"race": "clone"})
    page = client.post(URL, WALKER)
    assert "A pack holds at most 1 cards" in words(page)
    assert (data_value(page, "cost"), len(saved(player))) == ("255", 1)


def test_print_options_keep_the_design(client):
    page = client.get(f"{URL}print/", WALKER | {"paper": "letter"})
    soup = parsed(page)
    hidden = {x["name"]: [x["value"]] for x in soup.select(".print-desk [type=hidden]")}
    links = [soup.select_one("a.back")["href"], soup.select_one(".pdf-pages")["hx-get"]]
    for fields in (hidden, *(parse_qs(urlsplit(link).query) for link in links)):
        assert fields.items() >= parse_qs(urlencode(WALKER)).items()
    assert "weapon" not in page.cookies["armybuilder_print"].value
    [sheet] = pdfs.read(client.get(f"{URL}print.pdf", hidden).content)
    assert "255" in sheet.text
    assert sheet.text.count("ATC-76") == 2


def test_a_new_pack_is_not_a_deleted_one_brought_back(client, player):
    client.post("/calculator/", {"name": "First"})
    client.post(f"{player.packs.get().get_absolute_url()}delete/")
    client.post("/calculator/", {"name": "Second"})
    page = words(client.get(player.packs.get(deleted=False).get_absolute_url()))
    assert ("First" in page, "Second" in page) == (False, True)
