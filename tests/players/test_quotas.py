"""What one player may keep: every way in, the ways around, and those who are past a limit."""

import json

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.ownership import merge
from armybuilder.battles import writer as battles
from armybuilder.battles.models import Battle, Side
from armybuilder.battles.quotas import BATTLES
from armybuilder.catalogue import photos
from armybuilder.catalogue.models import Pack
from armybuilder.catalogue.quotas import PACKS, PACKS_EVER, PHOTOS, REVISIONS
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import sending
from armybuilder.curation.quotas import UNSENT
from armybuilder.formats import archives, pictures
from armybuilder.formats.missions import missions
from armybuilder.players.quotas import Full
from armybuilder.rosters.models import Roster
from armybuilder.rosters.quotas import ARMIES, FROZEN
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.models import Organiser, Tournament
from armybuilder.tournaments.quotas import ENTERED, TOURNAMENTS
from rules import limits
from tests.catalogue.test_photos import jpeg
from tests.exchange.test_everything import gist
from tests.exchange.test_importing import bring_in, confirm, preview
from tests.factories import (
    BattleFactory,
    CardFactory,
    EntryFactory,
    PackFactory,
    PlayerFactory,
    RosterFactory,
    faction_row,
    statlist_row,
)
from tests.helpers import edit, parsed, roster_document, words

READY = next(mission.slug for mission in missions().values() if mission.forces)
NEW_ARMY = {"edition": "2005", "faction": "polaris"}
BY_PRICE = {"unit_name": "Wolves", "unit_kind": "squad", "cost": 50}


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player, units=["tribunators"], name="Patrol", share_token="own")


@pytest.fixture
def cup(stranger):
    """Another player's."""
    desk = stranger.post("/tournaments/", {"name": "Cup"}).url
    found = Tournament.objects.get()
    found.desk, found.page = desk, found.get_absolute_url()
    return found


def post(client, path, once="", **fields):
    return client.post(path, {"once": once, **fields}, follow=True)


def fill_armies(player, count):
    fields = {"owner": player, "edition": "2005", "faction": faction_row("polaris")}
    Roster.objects.bulk_create(Roster(**fields) for _ in range(count - player.rosters.count()))


def fill_battles(player, count):
    """With one that a page can show, and the others long past."""
    shown = BattleFactory(roster__owner=player).sides.get()
    rows = Battle.objects.bulk_create(Battle(edition="2005") for _ in range(count - 1))
    Side.objects.bulk_create(
        Side(battle=row, letter="a", player=player, title="Old", document=shown.document)
        for row in rows
    )


@pytest.mark.parametrize(
    ("path", "fields", "page"),
    [
        ("/", NEW_ARMY, "/"),
        ("{army}variant/", {}, "{army}"),
        ("{army}copy/", {}, "/armies/"),
        ("/r/own/copy/", {}, "/r/own/"),
        ("{frozen}copy/", {}, "{frozen}"),
        (f"/missions/{READY}/copy/0/", {}, f"/missions/{READY}/"),
        ("{cup}army/", {"faction": "polaris"}, "{cup}"),
        ("/import/", {"text": "Tribunators", "confirm": ""}, "/import/"),
    ],
)
def test_the_5000th_army_is_the_last(client, player, roster, cup, path, fields, page):
    frozen = lifecycle.freeze(roster).get_absolute_url()
    places = {"army": roster.get_absolute_url(), "frozen": frozen, "cup": cup.page}
    fill_armies(player, 4999)
    for _try in range(2):
        assert "at most" not in words(post(client, path.format(**places), "last", **fields))
    refused = post(client, path.format(**places), "next", **fields)
    assert "at most 5,000 armies. Delete some" in words(refused)
    assert (refused.request["PATH_INFO"], player.rosters.count()) == (page.format(**places), 5000)


def test_an_import_that_would_not_fit_is_refused_at_its_preview_and_at_confirm(client, player):
    page = client.post("/import/", {"text": "Tribunators"})
    fill_armies(player, 5000)
    refused = client.post("/import/", {"text": "Tribunators"})
    assert parsed(refused).textarea.text.strip() == "Tribunators"
    assert [x.status_code for x in (refused, confirm(client, page))] == [422, 422]
    assert player.rosters.count() == 5000


@pytest.mark.parametrize("way", ["army", "mission", "first game", "join", "take over"])
def test_the_2000th_battle_is_the_last(client, player, roster, stranger, way):
    def begin(once):
        if way == "join":
            path, fields = reverse("join", args=[hosted[once]]), {"army": roster.pk}
        elif way == "take over":
            path, fields = reverse("join", args=[hosted[once]]), {"side": "b"}
        else:
            own = {"army": f"{roster.get_absolute_url()}battle/", "first game": "/first-game/"}
            path, fields = own.get(way, f"/missions/{READY}/"), {}
        return words(post(client, path, once, **fields))

    def host():
        if way == "join":
            return BattleFactory().join_token
        address = stranger.post(f"/missions/{READY}/").url
        return Battle.objects.get(pk=address.split("/")[-2]).join_token

    hosted = {"last": host(), "next": host()}
    fill_battles(player, 1999)
    assert "at most" not in begin("last") + begin("last")
    before = Battle.objects.count()
    assert "at most 2,000 battles. Remove some" in begin("next")
    assert (BATTLES.kept(player).count(), Battle.objects.count()) == (2000, before)


def test_a_player_past_the_limit_may_still_field_the_second_side(client, roster, monkeypatch):
    battle = BattleFactory(roster=roster)
    monkeypatch.setattr(BATTLES, "most", 0)
    client.post(reverse("join", args=[battle.join_token]), {"army": roster.pk})
    assert battle.sides.count() == 2


def test_the_200th_tournament_is_the_last_and_the_name_is_kept(client, player):
    rows = Tournament.objects.bulk_create(Tournament(edition="2005") for _ in range(199))
    Organiser.objects.bulk_create(
        Organiser(tournament=row, player=player, is_founder=True) for row in rows
    )
    for _try in range(2):
        assert post(client, "/tournaments/", "last", name="Cup").status_code == 200
    refused = post(client, "/tournaments/", "next", name="Another")
    assert "at most 200 tournaments" in words(refused)
    assert parsed(refused).select_one("[name=name][autofocus]")["value"] == "Another"
    assert Tournament.objects.count() == 200


def test_the_200th_pack_is_the_last_however_it_is_made(client, player, roster):
    Pack.objects.bulk_create(Pack(owner=player, name=str(n)) for n in range(199))
    for _try in range(2):
        assert post(client, "/packs/", "last", name="Mine").status_code == 200
    theirs = EntryFactory(roster__share_token="theirs", statlist=CardFactory())
    theirs_file = client.get("/r/theirs/roster.json").content
    assert theirs.statlist.unit.slug in theirs_file.decode()
    named = post(client, "/packs/", "next", name="Another")
    priced = edit(client, roster, "add_by_price", **BY_PRICE)
    for refused in (named, priced, post(client, "/r/theirs/copy/"), bring_in(client, theirs_file)):
        assert "at most 200. Delete one" in words(refused)
    assert parsed(named).select_one("[name=name][autofocus]")["value"] == "Another"
    assert parsed(priced).select_one("[name=unit_name]")["value"] == "Wolves"
    assert (player.packs.count(), player.rosters.count(), roster.entries.count()) == (200, 1, 1)


def test_deleted_packs_and_earlier_revisions_are_counted_too(client, player, monkeypatch):
    monkeypatch.setattr(PACKS_EVER, "most", 2)
    monkeypatch.setattr(REVISIONS, "most", 2)
    pack, _deleted = PackFactory(owner=player), PackFactory(owner=player, deleted=True)
    assert "at most 2 packs, counting deleted" in words(post(client, "/packs/", name="Third"))
    for name in ("First", "Second", "Second"):
        CardFactory(pack=pack, slug="card", name=name)
    with pytest.raises(Full, match="at most 2 cards"):
        CardFactory(pack=pack, slug="card", name="Third")
    assert REVISIONS.kept(player).count() == 2


def test_frozen_links_are_counted_but_an_unchanged_army_keeps_its_own(client, roster, monkeypatch):
    monkeypatch.setattr(FROZEN, "most", 1)
    path = reverse("freeze", args=[roster.pk])
    assert "at most" not in words(post(client, path)) + words(post(client, path))
    edit(client, roster, "settings", name="Changed")
    assert "at most 1 frozen links. Revoke" in words(post(client, path))
    assert roster.frozen.count() == 1


def test_entries_in_tournaments_are_counted(client, player, cup, monkeypatch):
    monkeypatch.setattr(ENTERED, "most", 0)
    assert "Ask the organiser to add you" in words(post(client, cup.page, do="enter", player="W"))
    assert not cup.entrants.exists()


def suggest(player):
    row = statlist_row("raptor")
    photo = player.card_photos.create(jpeg=jpeg())
    with transaction.atomic():
        return sending.send(player, value_of(row), row, photo=photo)


def test_withdrawn_suggestions_are_counted_with_their_photos(player, monkeypatch):
    sending.withdraw(suggest(player))
    with monkeypatch.context() as small:
        small.setattr(UNSENT, "most", 1)
        with pytest.raises(Full, match="at most 1 suggestions that are not sent"):
            suggest(player)
    player.card_photos.update(jpeg=bytes(2 << 20))
    monkeypatch.setattr(limits, "KEPT_BYTES", 1 << 20)
    with pytest.raises(Full, match="Suggestions: yours would take over 1 MB"):
        suggest(player)


@pytest.mark.parametrize("kind", ["armies", "imports", "frozen", "battles", "tournaments"])
def test_making_and_deleting_in_turn_keeps_only_the_latest(client, player, kind, monkeypatch):
    quota = {"frozen": FROZEN, "battles": BATTLES, "tournaments": TOURNAMENTS}.get(kind, ARMIES)
    monkeypatch.setattr(quota, "most", 2)
    made = []
    for _turn in range(6):
        if kind in ("armies", "imports"):
            fields = NEW_ARMY | {"text": "Tribunators", "confirm": ""}
            client.post("/" if kind == "armies" else "/import/", fields)
            lifecycle.set_deleted(row := quota.kept(player).get(), deleted=True)
        elif kind == "frozen":
            roster = player.rosters.first() or RosterFactory(owner=player)
            lifecycle.set_revoked(row := lifecycle.freeze(roster), revoked=True)
        elif kind == "battles":
            battles.set_listed(row := BattleFactory(roster__owner=player), player, listed=False)
        else:
            client.post(client.post("/tournaments/", {"name": "Cup"}).url + "delete/")
            row = Tournament.objects.first()
        made.append(row.pk)
    assert set(type(row).objects.values_list("pk", flat=True)) == set(made[-3:])


def test_a_removed_battle_stays_while_the_opponent_keeps_it(player, roster, monkeypatch):
    for _turn in range(3):
        battle = BattleFactory(roster=roster, opponent=RosterFactory(units=["raptor"]))
        battles.set_listed(battle, player, listed=False)
    monkeypatch.setattr(BATTLES, "most", 1)
    BattleFactory(roster=roster)
    assert Battle.objects.count() == 4


@pytest.fixture
def heavy(roster):
    """Its notes take 100,000 bytes."""
    EntryFactory.create_batch(25, roster=roster, note="я" * 2000)
    return roster


@pytest.mark.parametrize(
    ("route", "quota"), [("save-variant", ARMIES), ("freeze", FROZEN), ("start-battle", BATTLES)]
)
def test_copies_are_measured_as_well_as_counted(client, player, heavy, monkeypatch, route, quota):
    monkeypatch.setattr(limits, "KEPT_BYTES", 1 << 20)
    for turn in range(14):
        Roster.objects.filter(pk=heavy.pk).update(name=str(turn))
        page = post(client, reverse(route, args=[heavy.pk]))
    assert f"{quota.title}: yours would take over 1 MB" in words(page)
    assert 3 <= quota.kept(player).count() <= 11


def test_deleted_copies_are_measured_too(player, heavy, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_BYTES", 250_000)
    for turn in range(6):
        lifecycle.set_deleted(lifecycle.copy(heavy, str(turn)), deleted=True)
    assert ARMIES.deleted(player).count() == 3


def test_past_the_ceiling_an_army_takes_small_edits_only(client, heavy, monkeypatch):
    monkeypatch.setattr(limits, "CEILING_BYTES", 50_000)
    noted = heavy.entries.last().key
    assert edit(client, heavy, "describe", entry=noted, note="short").status_code == 200
    assert edit(client, heavy, "duplicate", entry="e1").status_code == 200
    assert "would take over" in words(edit(client, heavy, "count", entries="e1", count=100))


def test_lists_take_the_room_of_their_author_and_of_the_founder(
    client, heavy, stranger, cup, monkeypatch
):
    client.post(cup.page, {"do": "enter", "player": "Wolf"})
    monkeypatch.setattr(limits, "CEILING_BYTES", 100)
    own = post(client, cup.page, do="hand-in", army=heavy.pk)
    fields = {"entrant": cup.entrants.get().pk, "round": 1, "text": "Tribunators"}
    assert "Entries in tournaments: yours would take over" in words(own)
    assert "The organiser's tournaments" in words(post(stranger, cup.desk, do="paste", **fields))
    assert not cup.entrants.get().lists.exists()


@pytest.fixture
def hoarder(client, player, heavy, monkeypatch):
    """Has two of everything, where one is the limit, and notes that are too long."""
    EntryFactory(roster=heavy, note="More")
    for name, unit in (("One", "raptor"), ("Two", "locust")):
        roster = RosterFactory(owner=player, name=name)
        EntryFactory(roster=roster, statlist=CardFactory(pack__owner=player))
        lifecycle.freeze(roster)
        BattleFactory(roster=roster)
        client.post("/tournaments/", {"name": name})
        photos.keep(player, statlist_row(unit).unit_id, pictures.read(jpeg()))
        sending.withdraw(suggest(player))
    player.suggestions.filter(pk=player.suggestions.first().pk).update(sent_at=timezone.now())
    for quota in (ARMIES, FROZEN, BATTLES, TOURNAMENTS, PACKS, REVISIONS, PHOTOS, UNSENT):
        monkeypatch.setattr(quota, "most", 1)
    return player


def holdings(player):
    quotas = (ARMIES, FROZEN, BATTLES, TOURNAMENTS, PACKS, PHOTOS, UNSENT)
    return [quota.kept(player).count() for quota in quotas]


@pytest.mark.parametrize("in_parts", [False, True])
def test_a_download_from_past_the_limits_imports_whole(
    client, hoarder, stranger, monkeypatch, in_parts
):
    with monkeypatch.context() as small:
        small.setattr(limits, "COLLECTION_ITEMS", 1 if in_parts else 100)
        file = client.get("/everything.json").content
    for part in archives.parts_of(file) if in_parts else [file]:
        bring_in(stranger, part)
    assert holdings(stranger.player) == [3, 2, 2, 2, 2, 2, 2]
    assert gist(stranger)["rosters"] == gist(client)["rosters"]


def test_downloads_have_a_ceiling(client, player, monkeypatch):
    def download(*names):
        rosters = [roster_document(name=name) for name in names]
        return json.dumps({"format": "bronepekhota-collection", "version": 1, "rosters": rosters})

    monkeypatch.setattr(ARMIES, "most", 1)
    bring_in(client, download(*"abcde").encode())
    refused = preview(client, download("f").encode())
    assert "Armies: with this download you would have over 5," in words(refused)
    assert player.rosters.count() == 5
    monkeypatch.setattr(ARMIES, "most", 100)
    monkeypatch.setattr(limits, "CEILING_BYTES", 100)
    assert "would take over" in words(preview(client, download("f").encode()))


def test_past_the_limits_a_deletion_is_undone_and_a_merge_loses_nothing(client, hoarder, heavy):
    before, photo = holdings(hoarder), hoarder.photos.first()
    for row, away, back in (
        (heavy, "delete-army", "restore-army"),
        (hoarder.packs.first(), "delete-pack", "restore-pack"),
        (Battle.objects.first(), "unlist-battle", "relist-battle"),
        (Tournament.objects.first(), "delete-tournament", "restore-tournament"),
    ):
        client.post(reverse(away, args=[row.pk]))
        assert holdings(hoarder) != before
        client.post(reverse(back, args=[row.pk]))
    photos.restore(hoarder, photo.unit_id, photos.remove(hoarder, photo.unit_id))
    merge(hoarder, account := PlayerFactory())
    assert holdings(account) == before


def test_a_refusal_in_russian(client, player):
    fill_armies(player, 5000)
    page = client.post("/", NEW_ARMY, headers={"Accept-Language": "ru"})
    assert "Можно хранить не больше 5 000 армий" in words(page)
