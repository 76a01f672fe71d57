import pytest
from django.test import Client

from armybuilder.odds.units import Units
from rules.edition2002.combat import Fight
from rules.editions import EDITIONS
from tests.factories import RosterFactory
from tests.helpers import cases, data_value, edit, words

pytestmark = pytest.mark.django_db
PAGES = [f"/odds/{edition}/{topic}/" for edition in EDITIONS for topic in ("shot", "melee")]


@pytest.mark.parametrize("case", cases("odds.json"), ids=lambda case: case["chance"])
def test_worked_odds(client, case):
    assert data_value(client.get(case["page"], case["query"]), "chance") == case["chance"]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_every_pairing_of_kinds_answers_or_says_why_not(client, page):
    units = ["tribunators", "security-clone-infantry", "thunder", "mortar"]
    if "2025" in page:
        units = ["ghost", "mutants", "thunder", "wild-bear", "mortar"]
    if "2002" in page:
        units = ["light-assault-clone-infantry", "robotech-1", "mortar"]
    for attacker in ["", *units]:
        for target in ["", *units]:
            answer = client.get(page, {"attacker": attacker, "target": target, "early": 1})
            assert ('id="chance"' in answer.text) is not bool(answer.context["form"].errors)


@pytest.mark.parametrize("fight", list(Fight))
def test_each_2002_fight_shows_losses(client, fight):
    assert "The defender's losses" in words(client.get("/odds/2002/melee/", {"kind": fight.value}))


def test_the_early_printing_adds_firepower(client):
    query = {"attacker": "light-assault-clone-infantry", "defence": 16}
    assert data_value(client.get("/odds/2002/melee/", query), "chance") == "1/2"
    assert "D12 + 24 against" in words(client.get("/odds/2002/melee/", query | {"early": 1}))


def test_from_behind_a_vehicle_defends_without_its_weapons(client):
    query = {"attacker": "tribunators", "target": "werewolf"}
    assert "beat D6 + 17" in words(client.get("/odds/2005/melee/", query))
    assert "beat D6 + 14" in words(client.get("/odds/2005/melee/", query | {"rear": 1}))


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("range=D6+2&distance=4,2", "50%"),
        ("grenade=1&distance=3", "Kills the thrower 15%"),
        ("range=D6&distance=1&blast=1D20&bystander=10", "in the blast 50%"),
        ("power=20D100%2B99", "Chance to damage"),
        ("range=20D100", "too many dice"),
        ("range=many", "is not a roll"),
        ("distance=NaN", "Enter a number"),
        ("attacker=dragon", "no longer in the catalogue"),
    ],
)
def test_typed_figures(client, query, text):
    assert text in words(client.get(f"/odds/2005/shot/?{query}"))


def test_an_armys_unit_gives_a_link_that_anyone_can_open(client, player):
    roster = RosterFactory(owner=player, units=["tribunators", "locust"])
    edit(client, roster, "fit", entry="e2", choice=1)
    key = Units(client.get("/").wsgi_request, "2005").groups[0][1][1][0]
    text = words(Client().get("/odds/2005/shot/", {"attacker": key, "target": key}))
    assert "In turn: D20 / 2D12, D20 / 2D12" in text
    assert "Kills the pilot 0%" in text


def test_the_builder_says_what_each_weapon_does(client, player):
    roster = RosterFactory(owner=player, units=["locust"])
    text = words(client.get(roster.get_absolute_url()))
    assert "Autocannon ammo for 8 rounds 0.8 0.4 0 0.7 0.3 0" in text
    assert "the ammo lasts 4 rounds" in text


def test_two_armies_are_compared_by_link(client):
    RosterFactory(share_token="one", units=["tribunators", "raptor", "raptor"])
    RosterFactory(share_token="two", side="protectorate", units=["velian-militia", "salamander"])
    page = client.get("/compare/", {"a": "https://army.test/r/one/", "b": "two", "distance": 4})
    assert "Not a fair match" in page.text
    name, cells = page.context["tables"][0].rows[1]
    assert (name, cells[1].text) == ("Raptor ×2", "1.3")


def test_a_2002_comparison_covers_fire_and_melee_but_no_machine_fire(client):
    RosterFactory(
        share_token="a", edition="2002", units=["sample-polaris-heavy-squad", "robotech-1"]
    )
    fire, _, melee, _ = client.get("/compare/", {"a": "a", "b": "a"}).context["tables"]
    assert (len(fire.rows), len(melee.rows)) == (1, 2)


def test_a_comparison_reads_no_private_army_and_no_mixed_editions(stranger):
    private = RosterFactory(name="Secret", share_token="a")
    RosterFactory(edition="2002", share_token="b")
    assert "Secret" not in stranger.get("/compare/", {"a": private.pk, "my-b": private.pk}).text
    assert "different editions" in stranger.get("/compare/", {"a": "a", "b": "b"}).text


@pytest.mark.parametrize("target", ["kind=gun", "kind=vehicle&passive=1"])
def test_a_machine_that_rolls_no_die_defends_with_its_hull(client, target):
    assert data_value(client.get(f"/odds/2005/melee/?{target}&hull=10&attack=8"), "chance") == "2/3"


@pytest.mark.parametrize(
    ("query", "chance", "figures"),
    [
        ("range=D6+2&power=2D6&distance=5&armor=2", "16/27", {"Hits": "2/3"}),
        ("range=D6+2&power=2D6&distance=5&armor=2&cover=2", "8/27", {"Hits": "1/3"}),
        ("range=2D12&power=D6+1&distance=9&armor=4", "5/18", {"Hits": "5/9"}),
        ("range=2D6-1&distance=6", "0", {"Hits": "0"}),
        (
            "range=D12&power=D20&distance=6&cover=1&target=gryphon&hull=8&pilot=2",
            "9/40",
            {"Hits": "1/2", "Kills the pilot": "7/80"},
        ),
        (
            "range=D12&power=4D12&distance=4&kind=vehicle&armor=7&pilot=3",
            "18335/27648",
            {"Hits": "3/4", "Destroys it": "625/27648", "Kills the pilot": "26695/110592"},
        ),
    ],
)
def test_worked_star_system_odds(client, query, chance, figures):
    page = client.get(f"/odds/2025/shot/?{query}")
    assert data_value(page, "chance") == chance
    assert {label: str(n) for label, n in page.context["report"].figures}.items() >= figures.items()


def test_a_hull_above_its_zone_is_refused(client):
    page = client.get("/odds/2025/shot/?kind=vehicle&armor=7&hull=8")
    assert "the limit is 7" in words(page)
