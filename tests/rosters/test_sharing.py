from urllib.parse import unquote

import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.rosters import urls
from armybuilder.rosters.models import FrozenRoster, Roster
from tests.factories import RosterFactory
from tests.helpers import data_value, edit, stored, words

AWKWARD = 'Дозор "<b>&amp;'


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player, name=AWKWARD, units=["tribunators", "raptor", "raptor"])


def act(client, name, roster):
    return client.post(reverse(name, args=[roster.pk]), follow=True)


@pytest.fixture
def link(client, roster):
    return act(client, "share", roster).context["opened"].share_url


@pytest.fixture
def frozen(client, roster):
    act(client, "freeze", roster)
    return roster.frozen.get()


def test_a_visitor_needs_no_cookie_and_sees_later_edits(client, roster, link):
    edit(client, roster, "remove", entry="e3")
    page = Client().get(link)
    assert (data_value(page, "total"), len(page.context["cards"])) == ("200", 2)


def test_sharing_twice_keeps_the_link(client, roster, link):
    assert act(client, "share", roster).context["opened"].share_url == link


def test_a_revoked_link_stays_dead(client, roster, link):
    act(client, "revoke", roster)
    act(client, "share", roster)
    assert [client.get(link + path).status_code for path in ("", "print/", "roster.json")] == [
        404
    ] * 3


def test_a_frozen_link_never_changes_and_outlives_its_roster(client, roster, frozen):
    before = words(Client().get(frozen.get_absolute_url()))
    edit(client, roster, "remove", entry="e1")
    roster.delete()
    assert words(Client().get(frozen.get_absolute_url())) == before
    assert "Raptor #2" in before


def test_freezing_an_unchanged_army_keeps_its_link(client, roster, frozen):
    act(client, "freeze", roster)
    edit(client, roster, "remove", entry="e3")
    act(client, "freeze", roster)
    assert FrozenRoster.objects.count() == 2


def test_only_its_owner_revokes_a_frozen_link(client, stranger, frozen):
    url = frozen.get_absolute_url()
    assert (stranger.post(f"{url}revoke/").status_code, client.get(url).status_code) == (404, 200)
    client.post(f"{url}revoke/")
    assert (stranger.post(f"{url}restore/").status_code, client.get(url).status_code) == (404, 404)
    client.post(f"{url}restore/")
    assert client.get(url).status_code == 200


def test_a_visitor_copies_the_army_whole(client, roster, link):
    edit(client, roster, "seat", entry="e2", seat=0, pick="e1:6")
    edit(client, roster, "describe", entry="e2", nickname="Claw", note="One\nTwo")
    Client().post(f"{link}copy/")
    copy = Roster.objects.exclude(owner=roster.owner).get()
    assert stored(copy).army == stored(roster).army


def test_a_copy_of_a_frozen_list_has_an_automatic_crew_again(roster, frozen):
    Client().post(f"{frozen.get_absolute_url()}copy/")
    copy = Roster.objects.exclude(owner=roster.owner).get()
    assert [entry.crew for entry in stored(copy).army.entries] == [(), (), ()]


def test_a_players_text_stays_text(client, link):
    for path in ("", "print/"):
        page = client.get(link + path)
        assert (AWKWARD in words(page), "<b>&" in page.text) == (True, False)
    download = client.get(f"{link}roster.json")
    assert download.json()["name"] == AWKWARD
    assert unquote(download["Content-Disposition"]).endswith("Дозор b &amp;.json")


def test_a_loopback_link_is_called_out(client, roster, link, settings):
    def page():
        return client.get(reverse("share", args=[roster.pk]), headers={"Host": "localhost"}).text

    assert "only on this computer" in page()
    for name, url in [("LAN_URL", "http://laptop.test:8000"), ("PUBLIC_URL", "https://army.test")]:
        setattr(settings, name, url)
        assert (f'value="{url}/r/' in page(), "only on this computer" in page()) == (True, False)


def address(route, **key):
    return reverse(route.name, kwargs=dict.fromkeys(route.pattern.converters, "small") | key)


@pytest.mark.parametrize("route", urls.own, ids=lambda route: route.name)
def test_nobody_but_the_owner_reaches_any_route(client, stranger, roster, link, route):
    url, before = address(route, pk=roster.pk), list(Roster.objects.values())
    for visitor in (stranger, Client()):
        statuses = {visitor.get(url).status_code, visitor.post(url, {"entry": "e1"}).status_code}
        assert 404 in statuses
        assert statuses <= {404, 405}
    assert list(Roster.objects.values()) == before


@pytest.mark.parametrize("route", urls.shared, ids=lambda route: route.name)
def test_no_route_of_a_link_changes_the_army_or_reveals_its_address(stranger, roster, link, route):
    roster.refresh_from_db()
    url, before = address(route, token=roster.share_token), stored(roster).army
    for response in (stranger.get(url), stranger.post(url, {"entry": "e1"})):
        assert str(roster.pk).encode() not in response.content
    assert (stored(roster).army, stranger.get(link).status_code) == (before, 200)
