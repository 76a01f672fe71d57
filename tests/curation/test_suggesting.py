import io
import re
from dataclasses import astuple
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from PIL import Image

from armybuilder.curation import curators
from armybuilder.curation.models import CardPhoto, Confirmation, Suggestion
from armybuilder.formats.bundled import shipped
from armybuilder.formats.drafts import Draft
from armybuilder.ops.housekeeping import tidy
from rules import limits
from rules.editions import EDITIONS
from tests.curating import (
    SQUAD_OF_2002,
    Form,
    accept,
    correcting,
    jpeg,
    photo_token,
    review,
    signed_in,
    suggest,
    suggest_new,
)
from tests.factories import RosterFactory, statlist_row
from tests.helpers import edit, parsed, words

RAPTOR = "/catalogue/2005/raptor/"


def confirm(client, path=RAPTOR, button="Matches my card"):
    form = Form(client, path, "#vouch")
    return form.send(confirmed=form.element.find("button", string=re.compile(button))["value"])


def test_each_player_is_counted_once_and_may_take_it_back(client, player, stranger):
    form = Form(client, RAPTOR, "#vouch")
    form.send(confirmed="1")
    assert "1 player has confirmed this version" in words(form.send(confirmed="1"))
    assert "2 players have confirmed" in words(confirm(stranger))
    assert "2 players have confirmed" in words(confirm(client))
    assert "1 player has confirmed" in words(confirm(client, button="Take mine back"))


def test_a_count_changes_no_level_of_trust(db):
    for _ in range(5):
        page = confirm(Client(), "/catalogue/2005/stilet/")
    assert "5 players have confirmed" in words(page)
    assert "One record." in words(page)


def test_a_confirmation_is_of_the_revision_that_was_on_the_page(client, player, stranger, curator):
    confirm(client)
    late = Form(Client(), RAPTOR, "#vouch")
    accept(curator, suggest(stranger, cost="65"))
    page = words(late.send(confirmed="1"))
    assert "This card has changed meanwhile" in page
    assert "1 player has confirmed" in page
    assert [each.player for each in statlist_row("raptor").confirmations.all()] == [stranger.player]


def test_the_sender_uses_their_version_at_once_and_nobody_else_does(
    client, player, stranger, curator
):
    page = correcting(client).send(cost="65", comment="It says 65")
    assert "Your suggestion : Waiting for a curator" in words(page)
    for who, cost in ((client, "65"), (stranger, "60")):
        [row] = [
            x
            for x in parsed(who.get("/catalogue/2005/")).select("tbody tr")
            if x.b.text == "Raptor"
        ]
        assert row.select_one(".cost").text == cost


def test_unticked_it_is_only_the_players_own(client, player, curator):
    correcting(client).send(cost="65", suggest=None)
    assert not Suggestion.objects.exists()


def test_a_second_correction_replaces_the_first_and_keeps_its_photo(client, player, curator):
    token = photo_token(client)
    suggest(client, cost="65", photo=token, comment="From the box")
    suggest(client, cost="70")
    [left] = Suggestion.objects.all()
    assert (left.card.figures.cost, left.photo.token, left.comment) == (70, token, "From the box")


def test_a_retry_after_it_was_declined_does_not_send_it_again(client, player, curator):
    form = correcting(client)
    form.send(cost="65")
    review(curator, Suggestion.objects.get()).send(do="decline", reply="No")
    form.send(cost="65")
    assert Suggestion.objects.get().state == "declined"


def test_figures_that_are_the_sites_own_are_a_confirmation(client, player, curator):
    page = correcting(client).send()
    assert "so you have confirmed it" in words(page)
    assert page.redirect_chain[-1][0] == RAPTOR
    assert (Suggestion.objects.count(), Confirmation.objects.count()) == (0, 1)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_editor_changes_no_card_by_itself(edition):
    for card in shipped().cards(edition):
        assert Draft.of(card).build() == (card.name, card.figures), card.id


def test_a_correction_takes_back_the_senders_confirmation(client, player, curator):
    confirm(client)
    suggest(client, cost="65")
    assert not Confirmation.objects.exists()


def test_a_card_completed_from_a_price_can_be_suggested(client, player, curator):
    roster = RosterFactory(owner=player, edition="2002")
    edit(client, roster, "add_by_price", unit_name="Рейнджеры", unit_kind="squad", cost=9)
    own = parsed(client.get(player.packs.get().get_absolute_url())).select_one("a.row")["href"]
    editor = parsed(client.get(own)).select_one("#vouch a")["href"]
    refused = Form(client, f"{editor}&price_only=1", "#editor").send()
    assert "A suggestion needs the whole card" in words(refused)

    Form(client, editor, "#editor").send(**SQUAD_OF_2002)
    accept(curator, Suggestion.objects.get())
    assert "Рейнджеры" in words(Client().get("/catalogue/2002/"))
    assert "update-cards" in client.get(roster.get_absolute_url()).text


def test_the_limit_is_named_and_nothing_typed_is_lost(client, player, curator):
    first = suggest_new(client)
    Suggestion.objects.bulk_create(
        Suggestion(sender=player, document=first.document, agreement=str(n))
        for n in range(limits.SUGGESTIONS - 1)
    )
    refused = correcting(client).send(cost="65", comment="Keep me")
    assert "You have 200 suggestions waiting" in words(refused)
    assert (parsed(refused).select_one("[name=cost]")["value"], "Keep me" in refused.text) == (
        "65",
        True,
    )
    assert Suggestion.objects.count() == 200
    assert not player.packs.filter(units__statlists__replaces="raptor").exists()


def test_a_suggestion_can_be_withdrawn_sent_again_and_deleted(client, player, curator):
    suggestion = suggest(client, cost="65", photo=photo_token(client))
    photo, url = suggestion.photo.get_absolute_url(), suggestion.get_absolute_url()
    assert "Not sent" in words(client.post(f"{url}withdraw/", follow=True))
    assert "No suggestion is waiting" in words(curator.get("/suggestions/"))
    assert curator.get(photo).status_code == 404
    client.post(f"{url}send/")
    assert "Cost 60 65" in words(curator.get("/suggestions/"))
    client.post(f"{url}delete/")
    assert (Suggestion.objects.count(), CardPhoto.objects.count()) == (0, 0)


def test_nobody_touches_anothers_suggestion(client, player, stranger, curator):
    url = suggest(client, cost="65").get_absolute_url()
    for action in ("withdraw", "delete"):
        stranger.post(f"{url}{action}/")
    assert Suggestion.objects.get().state == "waiting"
    assert "Raptor" not in words(stranger.get("/suggestions/mine/"))


def test_a_photo_is_legible_and_only_for_its_sender_and_curators(client, player, stranger, curator):
    token = photo_token(client)
    url = f"/suggestions/photo/{token}.jpg"
    assert Image.open(io.BytesIO(client.get(url).content)).size == (2000, 1333)
    assert curator.get(url).status_code == 404  # not yet sent
    suggest(client, cost="65", photo=token)
    assert [who.get(url).status_code for who in (curator, stranger, Client(), signed_in())] == [
        200,
        404,
        404,
        404,
    ]
    assert "no longer stored" in words(correcting(stranger).send(cost="70", photo=token))


def test_without_a_script_the_photo_comes_with_the_form(client, player, curator):
    refused = correcting(client).send(cost="dear", card_photo=jpeg())
    token = parsed(refused).select_one("[name=photo]")["value"]
    assert suggest(client, cost="65", photo=token).photo == CardPhoto.objects.get()
    text = SimpleUploadedFile("card.jpg", b"text")
    assert "This is not a picture" in words(correcting(client).send(cost="70", card_photo=text))
    assert Suggestion.objects.get().card.figures.cost == 65


def test_photos_in_no_suggestion_are_few_and_do_not_last(client, player, curator):
    sent = suggest(client, cost="65", photo=photo_token(client)).photo
    for _ in range(22):
        client.post("/suggestions/photo/", {"photo": jpeg((9, 9))})
    assert CardPhoto.objects.count() == 21
    CardPhoto.objects.update(stored_at=timezone.now() - timedelta(days=31))
    tidy()
    assert list(CardPhoto.objects.all()) == [sent]


def test_what_players_type_stays_text(client, player, curator):
    mark = "<script>alert(1)</script>"
    suggestion = suggest_new(client, name=mark, comment=mark, signature=mark)
    pages = [curator.get("/suggestions/"), curator.get(f"{suggestion.get_absolute_url()}amend/")]
    pages += [accept(curator, suggestion, reply=mark), client.get("/suggestions/mine/")]
    pages.append(client.get(parsed(pages[-1]).select_one("h2 a")["href"]))
    for page in pages:
        assert (mark in page.text, mark in words(page)) == (False, True)


def test_with_no_curator_the_correction_is_a_download(client, player):
    signed_in(is_superuser=True)
    form = correcting(client)
    assert "suggest" not in form.fields
    page = form.send(cost="65")
    assert "Suggest" not in words(page) + words(client.get("/catalogue/2005/"))
    assert client.post("/suggestions/photo/", {"photo": jpeg()}).status_code == 422
    [card] = client.get(parsed(page).select_one("#vouch a")["href"]).json()["cards"]
    assert (card["replaces"], card["figures"]["cost"]) == ("raptor", 65)


def test_a_form_opened_before_the_last_curator_left_is_told(client, player, curator):
    form = correcting(client)
    curators.appoint(curator.player, curates=False)
    assert "This site has no curator now" in words(form.send(cost="65"))
    assert not Suggestion.objects.exists()


def test_a_second_correction_starts_from_the_first(client, player, curator):
    first = suggest(client, cost="65", photo=photo_token(client), comment="Box")
    review(curator, first).send(do="decline", reply="And the hull?")
    second = suggest(client, rank="2")
    assert (second.card.figures.cost, second.card.figures.rank) == (65, 2)
    assert (second.photo, second.comment, second.against) == (first.photo, "Box", first.against)
    assert "stays declined" in words(
        curator.post(f"{first.get_absolute_url()}reopen/", follow=True)
    )
    assert list(Suggestion.objects.waiting()) == [second]


def test_an_edit_that_was_not_sent_is_not_shown_as_waiting(client, player, curator):
    suggest(client, cost="56")
    assert "have not sent those changes" in words(correcting(client).send(cost="65", suggest=None))


def test_a_samples_own_figures_are_no_suggestion(client, player, curator):
    page = correcting(client, "sample-polaris-heavy-squad", "2002").send()
    assert ("invented figures" in words(page), Suggestion.objects.count()) == (True, 0)


@pytest.mark.parametrize(
    ("language", "name"), [("ru", ("Ящер", "Raptor")), ("en", ("Раптор", "Ящер"))]
)
def test_a_name_is_corrected_in_the_players_language_only(client, player, curator, language, name):
    client.cookies["django_language"] = language
    assert astuple(suggest(client, name="Ящер").card.name) == name
