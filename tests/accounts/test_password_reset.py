from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client

from tests.factories import PlayerFactory, RosterFactory
from tests.helpers import parsed, words

NEW = {"new_password1": "correct horse 42", "new_password2": "correct horse 42"}


@pytest.fixture
def forgetful(db):
    account = PlayerFactory(username="Пётр", guest_key=None)
    account.set_password("long forgotten")
    account.save()
    return account


def staff(**rights):
    client = Client()
    client.force_login(PlayerFactory(guest_key=None, is_staff=True, **rights))
    return client


@pytest.fixture
def link(forgetful):
    """As an operator gets to it."""
    operator = staff(is_superuser=True)
    [found] = parsed(operator.get("/admin/players/player/", {"q": "пётр"})).select("tbody th a")
    button = parsed(operator.get(found["href"])).select_one(".object-tools a")
    return parsed(operator.get(button["href"])).select_one("#reset-link").text


def sign_in(client, password):
    return client.post("/account/sign-in/", {"username": "Пётр", "password": password})


def test_a_locked_out_player_gets_back_in_with_what_they_made_meanwhile(
    client, player, forgetful, link
):
    RosterFactory(owner=player, units=["raptor"])
    assert [sign_in(client, "a guess").status_code for _ in range(10)][-1] == 429
    Client().get(link, follow=True)  # a messenger's preview does not use it up
    page = client.post(client.get(link).url, NEW, follow=True)
    assert parsed(page).select_one("[name=username]")["value"] == "Пётр"
    assert sign_in(client, NEW["new_password1"]).status_code == 302
    assert forgetful.rosters.count() == 1


def test_it_works_once_and_signs_other_browsers_out(client, link, forgetful):
    (elsewhere := Client()).force_login(forgetful)
    forgetful.last_login = None  # as when the link was made
    forgetful.save()
    form = client.get(link).url
    client.post(form, NEW)
    for again in (client.post(form, NEW), Client().get(link, follow=True)):
        assert "This link no longer works" in words(again)
    assert elsewhere.get("/account/").status_code == 302


@pytest.mark.parametrize(("hours", "works"), [(23, True), (25, False)])
def test_it_lasts_a_day(client, link, monkeypatch, hours, works):
    later = datetime.now() + timedelta(hours=hours)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda _: later)
    assert ("For the account Пётр" in words(client.get(link, follow=True))) == works


def test_a_weak_password_is_refused_and_the_link_stays(client, link):
    form = client.get(link).url
    assert "too short" in words(client.post(form, dict.fromkeys(NEW, "abc")))
    assert client.post(form, NEW).status_code == 302


def test_only_an_operator_gets_one_and_only_for_an_account(client, player, forgetful):
    address = "/admin/players/player/{}/reset-link/".format
    answers = [
        client.get(address(forgetful.pk)),
        staff().get(address(forgetful.pk)),
        staff(is_superuser=True).get(address(player.pk)),
    ]
    assert [answer.status_code for answer in answers] == [302, 403, 404]


@pytest.mark.parametrize("page", ["/account/sign-in/", "/help/"])
def test_the_operators_contact_is_shown_as_text_with_links(client, db, settings, page):
    assert "Contact:" not in words(client.get(page))
    settings.CONTACT = "<b>Иван</b> https://t.me/club"
    answer = client.get(page)
    assert "Contact: <b>Иван</b> https://t.me/club" in words(answer)
    assert parsed(answer).select_one("a[href='https://t.me/club']")
