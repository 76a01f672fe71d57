"""A pack's version takes a bundled card's place, and an army follows only when asked."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from armybuilder.accounts.ownership import erase
from armybuilder.catalogue import browsing, owned, photos, statlists
from armybuilder.catalogue.models import BUNDLED, Pack, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats import unrecorded
from armybuilder.formats.bundled import Bundle
from armybuilder.formats.results import CardSet
from armybuilder.rosters.access import updates_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.updates import update_for
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.statlist import Source
from tests.clubs import page_of, version
from tests.factories import EntryFactory, PackFactory, RosterFactory, statlist_row
from tests.helpers import army, card, edit, offers, parsed, stored, words
from tests.queries import queries


@pytest.fixture
def club(player):
    return PackFactory(owner=player, name="Wolves")


@pytest.fixture
def row(club):
    return version(club)


def using(player, *packs, **fields):
    return RosterFactory(owner=player, packs=[str(BUNDLED), *(str(x.pk) for x in packs)], **fields)


def raptors(client, roster):
    found = offers(client.get(roster.get_absolute_url()))
    return sorted(x.listing.badge for x in found if x.listing.name == "Raptor")


def offered(roster):
    return updates_of([Roster.objects.get(pk=roster.pk)]).get(roster.pk)


def accept(client, roster):
    edit(client, roster, "update_cards", seen=offered(roster).fingerprint)
    assert offered(roster) is None
    return stored(roster).lines[0].entry.statlist


def holding(player, row, **fields):
    roster = using(player, row.unit.pack, **fields)
    EntryFactory(roster=roster, statlist=row)
    return roster


def test_the_picker_goes_by_the_armys_own_packs(client, player, club, row):
    assert raptors(client, using(player, club)) == ["Version: Wolves"]
    assert raptors(client, using(player)) == [""]


def test_the_catalogue_and_the_odds_list_only_the_version(client, stranger, row):
    def links(reader):
        return {
            a["href"] for a in parsed(reader.get("/catalogue/2005/?q=raptor")).select("th a.row")
        }

    assert (links(client), links(stranger)) == ({page_of(row)}, {"/catalogue/2005/raptor/"})
    menu = parsed(client.get("/odds/2005/shot/")).select("[name=attacker] option")
    assert [x.text.strip() for x in menu if "Raptor" in x.text] == ["Raptor · Version: Wolves"]


def test_each_page_points_to_the_other(client, stranger, row):
    assert parsed(client.get(page_of(row))).select_one("#version a")["href"].endswith("/raptor/")
    bundled = "/catalogue/2005/raptor/"
    assert parsed(client.get(bundled)).select_one("#versions a")["href"] == page_of(row)
    assert "Wolves" not in stranger.get(bundled).text


def test_finishing_never_adds_the_replaced_card(client, player, club, row):
    roster = using(player, club, units=["tribunators"], budget=205)
    for each in (statlist_row("tribunators"), statlist_row("raptor")):
        owned.set_count(player, each.unit_id, 1)
    found = client.get(f"{roster.get_absolute_url()}finish/").context["offers"]
    assert {each["units"] for each in found} == {f"{row.pk}:0"}


@pytest.mark.parametrize("why", ["lacking", "retired", "kind"])
def test_a_version_of_no_card_stands_beside_the_others(client, player, club, why):
    row = version(club, replaces={"lacking": "no-such", "kind": "tribunators"}.get(why, "raptor"))
    if why == "retired":
        Statlist.objects.filter(pk=statlist_row("raptor").pk).update(current=False)
    roster = holding(player, row)
    names = [x.listing.name for x in offers(client.get(roster.get_absolute_url()))]
    assert (names.count("Raptor"), "Tribunators" in names) == (1 if why == "retired" else 2, True)
    assert offered(roster) is None
    assert "stands beside the others" in words(client.get(page_of(row)))


def test_an_older_army_is_offered_it_and_then_uses_its_pack(client, player, row):
    roster = RosterFactory(owner=player, units=["raptor"])
    assert "the version from “Wolves” takes its place" in words(
        client.get(roster.get_absolute_url())
    )
    assert stored(roster).lines[0].entry.statlist == card("raptor")
    assert accept(client, roster) == value_of(row)
    assert raptors(client, roster) == ["Version: Wolves"]
    edit(client, roster, "undo")
    assert (stored(roster).lines[0].entry.statlist, raptors(client, roster)) == (
        card("raptor"),
        [""],
    )


def test_an_army_may_do_without(client, player, club, row):
    roster = RosterFactory(owner=player, units=["raptor"])
    edit(client, roster, "pack", drop=club.pk)
    assert offered(roster) is None
    edit(client, roster, "pack", use=club.pk)
    assert offered(roster).after.total == 65


@pytest.mark.parametrize("how", ["card", "pack", "unticked", "off"])
def test_the_way_back(client, player, club, row, how):
    roster = holding(player, row)
    assert offered(roster) is None
    {
        "card": lambda: client.post(f"{page_of(row)}delete/"),
        "pack": lambda: client.post(f"/packs/{club.pk}/delete/"),
        "unticked": lambda: version(club, replaces=None),
        "off": lambda: edit(client, roster, "pack", drop=club.pk),
    }[how]()
    assert "back to the bundled card" in words(client.get(roster.get_absolute_url()))
    assert stored(roster).total == 65
    assert accept(client, roster) == card("raptor")


def test_of_two_versions_neither_is_guessed(client, player, club, row):
    other = version(PackFactory(owner=player, name="Bears"), cost=80)
    roster = using(player, club, other.unit.pack, units=["raptor"])
    assert raptors(client, roster) == ["Version: Bears", "Version: Wolves"]
    assert offered(roster) is None
    assert "Several packs replace “Raptor”" in words(client.get(roster.get_absolute_url()))
    page = edit(client, roster, "swap_card", statlist=other.pk)
    assert (stored(roster).total, "Several packs" in words(page)) == (80, False)


def test_a_renamed_pack_renames_the_mark_and_is_no_update(client, player, stranger, club, row):
    roster = holding(player, row, share_token="t")
    assert "Version: Wolves" in words(stranger.get("/r/t/"))
    client.post(f"/packs/{club.pk}/rename/", {"name": "<b>Bears"})
    for page in ("/r/t/", "/r/t/print/", "/catalogue/2005/", roster.get_absolute_url()):
        text = words(client.get(page))
        assert ("Version: <b>Bears" in text, "Wolves" in text) == (True, False), page
    statlists._parsed.clear()
    assert (offered(roster), stored(roster).lines[0].entry.statlist.pack_name) == (None, "<b>Bears")


def test_an_erased_packs_name_goes_with_it(player, stranger, row):
    roster = holding(stranger.player, row)
    assert stored(roster).lines[0].entry.statlist.badge == "Version: Wolves"
    erase(player)
    assert stored(roster).lines[0].entry.statlist.badge == "A club's version"


def test_a_moved_version_still_replaces_and_is_never_a_second(client, player, club, row):
    roster, other = holding(player, row), PackFactory(owner=player, name="Bears")
    client.post(f"{page_of(row)}move/", {"to": other.pk})
    moved = accept(client, roster)
    assert (moved.replaces, moved.badge) == ("raptor", "Version: Bears")
    version(club, id="next")
    page = client.post(f"{browsing.card_url(moved)}move/", {"to": club.pk}, follow=True)
    assert "already has a version of that card" in words(page)
    assert len(browsing.contents(club)) == len(browsing.contents(other)) == 1


def test_undoing_a_deletion_makes_no_second_version(client, club, row):
    client.post(f"{page_of(row)}delete/")
    later = version(club, id="next")
    assert "Not restored" in words(client.post(f"/packs/{club.pk}/restore/{row.pk}/", follow=True))
    assert list(browsing.contents(club)) == [later.pk]


def test_a_version_that_the_site_took_leads_to_the_bundled_card(client, player, club):
    row = version(club, cost=card("raptor").figures.cost)
    roster = holding(player, row)
    row.unit.statlists.update(current=False, moved_to=statlist_row("raptor").unit)
    for old in (page_of(row), f"{page_of(row)}edit/"):
        assert client.get(old).url == "/catalogue/2005/raptor/"
    assert "the bundled card takes the place" in words(client.get(roster.get_absolute_url()))
    assert accept(client, roster) == card("raptor")


def test_bundled_revisions_that_read_alike_are_no_update(db):
    result, later = evaluate(army("raptor")), replace(card("raptor"), revision=1001)
    assert update_for(result, {1: later}) is None
    dearer = replace(later, figures=replace(later.figures, cost=99))
    assert update_for(result, {1: dearer}).after.total == 99


def test_a_version_shares_the_models_and_their_photo(client, player, stranger, row):
    roster, bundled = holding(player, row, share_token="t"), statlist_row("raptor")
    client.post(f"/owned/{row.pk}/", {"count": 2})
    assert owned.recorded(player.pk) == {"raptor": 2}
    edit(client, roster, "own", statlist=row.pk, count=3)
    assert owned.counts(player.pk) == {"raptor": 3, value_of(row).ref: 3}
    Image.new("RGB", (50, 50)).save(picture := BytesIO(), "JPEG")
    picture.seek(0)
    client.post(f"/photos/{row.pk}/", {"photo": picture})
    assert player.photos.get().unit == bundled.unit
    assert stranger.get(photos.links(player.pk, "/r/t/")[value_of(row).ref].card).status_code == 200


def test_a_copied_army_keeps_its_version_to_itself(player, stranger, row):
    holding(player, row, share_token="t")
    older = RosterFactory(owner=stranger.player, units=["raptor"])
    stranger.post("/r/t/copy/")
    copy = stranger.player.rosters.exclude(pk=older.pk).get()
    assert raptors(stranger, copy) == ["Version: Wolves"]
    assert (offered(copy), offered(older)) == (None, None)
    url = stranger.post("/", {"edition": "2005", "faction": "polaris"}).url
    assert raptors(stranger, Roster.objects.get(pk=url.split("/")[2])) == [""]
    stranger.post(f"/packs/{Pack.objects.get(owner=stranger.player).pk}/adopt/")
    assert offered(older).after.total == 65


def test_more_versions_make_no_more_queries(client, player, club, row):
    roster, counts = using(player, club, units=["raptor", "helix", "locust"]), []
    owned.set_count(player, statlist_row("raptor").unit_id, 1)
    for slug in ("helix", "locust"):
        version(club, slug)
        client.get(roster.get_absolute_url())
        counts.append(len(queries(lambda: client.get(roster.get_absolute_url()))))
    assert counts[0] == counts[1]


def test_samples_are_listed_after_real_cards(db):
    rows = browsing.current_statlists("2002")
    dearest = browsing.listings(rows)[-1]
    rows.filter(pk=dearest.pk).update(source=Source.UNVERIFIED, digest="real")
    assert browsing.listings(rows)[0].pk == dearest.pk


def test_a_card_that_has_been_recorded_is_not_called_unrecorded(monkeypatch):
    edition = next(each for each in EDITIONS.values() if each.unrecorded)
    name = edition.unrecorded[0]
    assert name in unrecorded.unrecorded_like(edition, name.ru)
    recorded = replace(card("raptor"), edition=edition.key, name=name)
    monkeypatch.setattr(unrecorded, "bundle", lambda: Bundle([CardSet(None, "", (), (recorded,))]))
    assert name not in unrecorded.unrecorded_like(edition, name.ru)


def test_a_card_and_its_version_draw_on_the_same_models(client, player, club, row):
    roster = using(player, club, units=["tribunators", "raptor"], budget=265)
    owned.set_count(player, statlist_row("raptor").unit_id, 1)
    assert client.get(f"{roster.get_absolute_url()}finish/").context["offers"] == []
    EntryFactory(roster=roster, statlist=row)
    assert "the army has 2, and you own 1" in words(client.get(roster.get_absolute_url()))
