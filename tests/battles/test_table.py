import pytest
from django.test import Client

from armybuilder.accounts.ownership import erase
from armybuilder.battles.models import Battle, Event
from armybuilder.battles.reading import board_of, state_of
from rules.edition2005 import combat
from tests.factories import RosterFactory
from tests.helpers import data_value, edit, parsed, stored, words


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player, units=["tribunators", "locust"])


@pytest.fixture
def battle(client, roster):
    client.post(f"{roster.get_absolute_url()}battle/")
    return Battle.objects.get()


def tap(client, battle, command, **fields):
    return client.post(
        battle.get_absolute_url(), {"do": command, **fields}, headers={"HX-Request": "true"}
    )


def join(client, battle, roster):
    return client.post(f"/b/{battle.join_token}/", {"army": roster.pk}, follow=True)


def state(battle):
    return state_of(Battle.objects.get(pk=battle.pk))


def test_a_battle_starts_in_round_one_and_works_on_a_copy(client, roster, battle):
    before = stored(roster).army
    tap(client, battle, "dead:a1.2:1")
    tap(client, battle, "end", go="on:start")
    assert stored(roster).army == before
    edit(client, roster, "remove", entry="e2")
    roster.delete()
    page = client.get(battle.get_absolute_url())
    assert (data_value(page, "round"), "Locust" in page.text, "wins" in page.text) == (
        "1",
        True,
        True,
    )


def test_only_the_two_players_can_read_or_write(client, stranger, battle):
    url = battle.get_absolute_url()
    for outsider in (stranger, Client()):
        answers = [outsider.get(url), outsider.get(f"{url}log/"), tap(outsider, battle, "round")]
        assert [answer.status_code for answer in answers] == [404] * 3
    join(stranger, battle, RosterFactory(owner=stranger.player, units=["reapers"]))
    assert data_value(tap(stranger, battle, "round"), "round") == "2"
    third = Client().post(
        f"/b/{battle.join_token}/", {"link": RosterFactory(share_token="t").share_token}
    )
    assert (third.status_code, battle.sides.count()) == (422, 2)


def test_joining_takes_no_private_army_and_no_other_edition(stranger, roster, battle):
    assert join(stranger, battle, roster).status_code == 422
    other = RosterFactory(owner=stranger.player, edition="2002")
    assert "different editions" in join(stranger, battle, other).text


def test_one_phone_can_run_both_sides(client, roster, battle):
    assert [side.name for side in join(client, battle, roster).context["sides"]] == [
        "Polaris Empire (A)",
        "Polaris Empire (B)",
    ]


@pytest.mark.parametrize(
    ("names", "tags", "sides"),
    [
        (("Wolf", "Bear"), ("Wolf", "Bear"), ("Wolf", "Bear")),
        (("Wolf", "Wolf"), ("A", "B"), ("Wolf (A)", "Wolf (B)")),
        (("x" * 30, "Bear"), ("x" * 15 + "…", "Bear"), ("x" * 30, "Bear")),
        (("x" * 30, "x" * 31), ("A", "B"), ("x" * 30 + " (A)", "x" * 31 + " (B)")),
    ],
)
def test_a_unit_of_both_armies_is_tagged_as_its_side_is_named(client, player, names, tags, sides):
    one, other = (RosterFactory(owner=player, name=name, units=["raptor"]) for name in names)
    client.post(f"{one.get_absolute_url()}battle/")
    shown = join(client, Battle.objects.get(), other).context["sides"]
    assert tuple(side.name for side in shown) == sides
    board = board_of(Battle.objects.get())
    assert [board.name(unit) for unit in ("a1", "b1")] == [f"Raptor ({tag})" for tag in tags]


def test_a_retry_or_two_phones_at_once_count_once(client, battle):
    for once in ("same", "same"):
        tap(client, battle, "move:a2", go="on:start", overrule=1, once=once)
    for once in ("one phone", "the other"):
        tap(client, battle, "round::1", once=once)
    assert (state(battle)["round"], Event.objects.count()) == (2, 3)
    for _ in range(2):
        tap(client, battle, "undo::3")
    assert (state(battle)["round"], state(battle)["now:a2:did"]) == (1, ["move"])


def test_a_preview_changes_nothing(client, battle):
    page = tap(client, battle, "shoot:a2", asking=1, distance=1, armor=10)
    assert ("Chance to damage 75%" in words(page), Event.objects.count()) == (True, 1)


def test_the_log_alone_gives_the_state_whatever_the_rules_now_say(client, battle, monkeypatch):
    tap(client, battle, "hit:a2", go="roll:start", damage=5)
    played = state(battle)
    Battle.objects.update(checkpoint=None)
    monkeypatch.setattr(combat, "hull_after", lambda hull, taken: 0)
    assert (state(battle), played["a2:hull"]) == (played, 7)


def test_the_log_reads_in_each_players_language(client, battle):
    tap(client, battle, "gauge:a2:8")
    page = client.get(f"{battle.get_absolute_url()}log/", headers={"Accept-Language": "ru"})
    assert "Локуст: прочность 12 → 8." in page.text
    assert "Speed 4" in words(client.get(battle.get_absolute_url()))


def test_a_poll_is_empty_until_something_happens(client, battle):
    url = f"{battle.get_absolute_url()}?since=1"
    assert client.get(url).status_code == 204
    tap(client, battle, "round")
    assert client.get(url).status_code == 200


@pytest.mark.parametrize(
    "command",
    [
        "",
        "join:a",
        "dance:a1",
        "gauge:a2:99",
        "gauge:a1:1",
        "dead:a1.9:1",
        "shoot:z1",
        "shoot:a",
        "turn:b",
        "done:a1:\0",
    ],
)
def test_a_senseless_order_is_refused(client, battle, command):
    assert ("no such choice" in tap(client, battle, command).text, Event.objects.count()) == (
        True,
        1,
    )


def test_a_battle_goes_with_its_last_player(player, stranger, battle):
    join(stranger, battle, RosterFactory(owner=stranger.player))
    erase(player)
    assert stranger.get(battle.get_absolute_url()).status_code == 200
    erase(stranger.player)
    assert not Battle.objects.exists()


def test_a_player_removes_a_battle_from_their_own_list_with_undo(client, stranger, battle):
    def listed():
        return [battle.get_absolute_url() in who.get("/").text for who in (client, stranger)]

    join(stranger, battle, RosterFactory(owner=stranger.player))
    page = client.post(f"{battle.get_absolute_url()}remove/", follow=True)
    assert listed() == [False, True]
    notice = page.context["undo_offer"]
    client.post(notice.url)
    assert listed() == [True, True]


def test_cached_units_follow_the_language_and_the_end_of_the_battle(client, battle):
    address = battle.get_absolute_url()
    assert parsed(client.get(address)).select(".acted-mark")
    russian = parsed(client.get(address, headers={"Accept-Language": "ru"}))
    assert russian.select_one(".close-card")["aria-label"] == "Закрыть"
    client.get(address, headers={"Accept-Language": "en"})
    tap(client, battle, "end", go="on:start")
    assert not parsed(client.get(address)).select(".acted-mark")
