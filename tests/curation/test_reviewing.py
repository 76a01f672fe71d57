import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from armybuilder.catalogue.loading import load_bundled
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import curators
from armybuilder.curation.models import CardPhoto, Ruling, Suggestion
from tests.curating import (
    Form,
    accept,
    on_card,
    photo_token,
    review,
    signed_in,
    suggest,
    suggest_new,
    update,
)
from tests.factories import RosterFactory, statlist_row
from tests.helpers import edit, parsed, stored, words

RAPTOR, MINE = "/catalogue/2005/raptor/", "/suggestions/mine/"
SAMPLE = "sample-polaris-heavy-squad"


def raptor():
    return value_of(statlist_row("raptor"))


def names_in(client, edition):
    return [each.text for each in parsed(client.get(f"/catalogue/{edition}/")).select("tbody b")]


def test_only_curators_review(client, player, curator):
    url, row = suggest(client, cost="65").get_absolute_url(), statlist_row("raptor").pk
    pages = ["/suggestions/", url, f"{url}amend/", "/suggestions/corrections.json"]
    actions = [url, f"{url}amend/", f"{url}reopen/", "/suggestions/import/"]
    actions += [f"/suggestions/cards/{row}/{end}/" for end in ("trust", "retire")]
    actions += ["/suggestions/rulings/choose/", "/suggestions/rulings/1/revert/"]
    member = signed_in()
    assert {client.get(page).url for page in pages} == {"/account/sign-in/?next=/suggestions/"}
    assert {member.get(page).status_code for page in pages} == {403}
    assert {who.post(each).status_code for each in actions for who in (client, member)} == {403}
    assert not parsed(member.get(RAPTOR)).select("#curating")


def test_the_command_appoints_and_dismisses(db, capsys, monkeypatch):
    monkeypatch.setattr("armybuilder.ops.management.commands.curator.upgrade", lambda: None)
    member = signed_in(username="Волк")
    call_command("curator", "волк")
    assert member.get("/suggestions/").status_code == 200
    call_command("curator", "Волк", "--remove")
    assert member.get("/suggestions/").status_code == 403
    assert capsys.readouterr().out == "Curators: Волк\nCurators: none\n"
    with pytest.raises(CommandError, match="no account named “Лис”"):
        call_command("curator", "Лис")


def test_the_admin_appoints_accounts_and_removes_suggestions(client, player):
    operator, member = signed_in(is_superuser=True, is_staff=True), signed_in()
    assert "Nobody is appointed" in words(operator.get("/suggestions/"))
    for who in (member.player, player):
        operator.post(f"/admin/players/player/{who.pk}/change/", {"is_active": 1, "is_curator": 1})
    assert list(curators.appointed()) == [member.player]
    page = parsed(operator.get(f"/admin/players/player/{member.player.pk}/change/"))
    assert page.select_one("[name=is_curator]").has_attr("checked")

    suggestion = suggest(client, cost="65", comment="rude", photo=photo_token(client))
    assert "rude" in words(operator.get("/admin/curation/suggestion/?q=rude"))
    operator.post(f"/admin/curation/suggestion/{suggestion.pk}/delete/", {"post": "yes"})
    assert (Suggestion.objects.count(), CardPhoto.objects.count()) == (0, 0)


def test_those_that_agree_are_one_decision(client, player, stranger, curator):
    first = suggest(client, cost="65", photo=photo_token(client), signature="Волк")
    suggest(stranger, cost="65")
    other = suggest(Client(), cost="70")
    agreeing, lone = parsed(curator.get("/suggestions/")).select("article.suggestion")
    assert "2 senders agree" in agreeing.text
    assert agreeing.select_one(".evidence img")["src"] == first.photo.get_absolute_url()
    assert "say otherwise: 2" in " ".join(lone.text.split())

    page = words(accept(curator, first))
    assert list(Suggestion.objects.waiting()) == [other]
    assert "The card has changed since its sender began from it" in page
    assert "Cost 60 65" in page  # meanwhile
    assert "Cost 65 70" in page  # what accepting would do
    history = parsed(Client().get(RAPTOR)).select_one("#history")
    assert "Sent by: Волк" in history.text
    assert history.time["datetime"] == Ruling.objects.get().made_at.isoformat("T", "seconds")
    assert "keeper" not in history.text


def test_armies_are_offered_the_correction_and_keep_their_total(client, player, stranger, curator):
    roster = RosterFactory(owner=stranger.player, units=["raptor"])
    accept(curator, suggest(client, cost="65"))
    assert stored(roster).total == 60
    update(stranger, roster)
    assert stored(roster).total == 65


def test_the_senders_version_gives_way_and_returns_if_reverted(client, player, curator):
    suggestion = suggest(client, cost="65")
    roster = RosterFactory(owner=player)
    edit(client, roster, "add", statlist=suggestion.copy_id)
    accept(curator, suggestion, reply="Thank you")
    assert names_in(client, "2005").count("Raptor") == 1
    assert "Your suggestion : Accepted Thank you" in words(client.get(RAPTOR))
    update(client, roster)
    assert stored(roster).army.entries[0].statlist == raptor()

    on_card(curator, "revert").send(reply="That is the 2025 card")
    assert (raptor().figures.cost, raptor().revision) == (60, 1)
    assert "Accepted, then reverted" in words(client.get(MINE))
    assert "That is the 2025 card" in words(client.get(MINE))
    assert "reverted" in parsed(client.get(RAPTOR)).select_one("#history").text
    suggestion.copy.refresh_from_db()
    assert (suggestion.copy.current, stored(roster).total) == (True, 65)


def test_a_version_that_is_shared_stays(client, player, curator):
    suggestion = suggest(client, cost="65")
    client.post(f"{suggestion.copy.unit.pack.get_absolute_url()}share/")
    accept(curator, suggestion)
    suggestion.copy.refresh_from_db()
    assert suggestion.copy.current


def test_undo_puts_it_back_in_the_queue(client, player, curator):
    suggestion = suggest(client, cost="65")
    for do in ("accept", "decline", "accept"):
        undo = parsed(review(curator, suggestion).send(do=do, reply="Hm")).select_one(
            ".notices form"
        )
        curator.post(undo["action"])
        suggestion.refresh_from_db()
        assert (suggestion.state, suggestion.reply, raptor().figures.cost) == ("waiting", "", 60)
    assert statlist_row("raptor").unit.statlists.filter(edition="2005").count() == 2


def test_rulings_are_reverted_last_first(client, player, curator):
    accept(curator, suggest(client, cost="65"))
    earlier = on_card(curator, "revert")
    accept(curator, suggest(client, cost="70"))
    assert "Nothing was changed" in words(earlier.send())
    for cost in (65, 60):
        on_card(curator, "revert").send(reply="No")
        assert raptor().figures.cost == cost


def test_declining_needs_a_reason_which_the_sender_reads(client, player, curator):
    form = review(curator, suggest(client, cost="65"))
    refused = form.send(do="decline", trust="read")
    assert (refused.status_code, "Say why" in words(refused)) == (422, True)
    assert parsed(refused).select_one("[name=trust] [selected]")["value"] == "read"
    form.send(do="decline", reply="The photo shows 60")
    assert "Declined" in words(client.get(MINE))
    assert "The photo shows 60" in words(client.get(MINE))


def test_a_double_tap_accepts_once_and_the_opposite_is_told(client, player, curator):
    form = review(curator, suggest(client, cost="65"))
    form.send(do="accept")
    assert "already been answered" not in words(form.send(do="accept"))
    assert "already been answered" in words(form.send(do="decline", reply="No"))
    assert (Ruling.objects.count(), Suggestion.objects.get().state) == (1, "accepted")


def test_a_decision_names_what_the_curator_saw(client, player, stranger, curator):
    mine, theirs = suggest(client, cost="65"), suggest(stranger, cost="70")
    late = review(curator, mine)
    accept(signed_in(curates=True), theirs)
    refused = late.send(do="accept", reply="Typed")
    assert (refused.status_code, raptor().figures.cost) == (422, 70)
    assert "Cost 70 65" in words(refused)
    assert parsed(refused).select_one("[name=reply]").text == "Typed"

    late = review(curator, mine)
    suggest(client, cost="5")
    assert "replaced or withdrawn" in words(late.send(do="accept"))
    assert raptor().figures.cost == 70


def test_amending_accepts_the_curators_figures_and_tells_the_sender(client, player, curator):
    suggestion = suggest(client, cost="56", photo=photo_token(client))
    form = Form(curator, f"{suggestion.get_absolute_url()}amend/", "#editor")
    assert form.send(cost="dear").status_code == 422
    form.send(cost="65", reply="A slip")
    assert "already been answered" not in words(form.send(cost="65", reply="A slip"))
    assert (raptor().figures.cost, raptor().trust, Ruling.objects.count()) == (65, "checked", 1)
    assert "Accepted with changes" in words(client.get(MINE))
    assert "Cost 56 65" in words(client.get(MINE))
    assert not statlist_row("raptor").confirmations.exists()


def test_an_amendment_of_a_card_that_has_changed_waits_for_a_second_look(
    client, player, stranger, curator
):
    suggestion = suggest(client, cost="56")
    form = Form(curator, f"{suggestion.get_absolute_url()}amend/", "#editor")
    accept(curator, suggest(stranger, cost="70"))
    assert parsed(form.send(do="show")).select_one("[name=seen]")["value"] == form.fields["seen"]
    refused = form.send(cost="65")
    assert (raptor().figures.cost, "Cost 60 70" in words(refused)) == (70, True)
    form.send(cost="65", seen=parsed(refused).select_one("[name=seen]")["value"])
    assert raptor().figures.cost == 65


def test_a_home_made_faction_must_be_amended(client, player, curator):
    suggestion = suggest_new(
        client, faction="new", **{"faction-name": "Орда", "faction-color": "teal"}
    )
    assert "“Орда” is not one of the site's factions" in words(accept(curator, suggestion))
    Form(curator, f"{suggestion.get_absolute_url()}amend/", "#editor").send(faction="polaris")
    assert "Рейнджеры" in names_in(Client(), "2002")


def test_a_new_card_is_listed_before_the_samples(client, player, curator):
    accept(curator, suggest_new(client, photo=photo_token(client)))
    assert names_in(Client(), "2002")[0] == "Рейнджеры"
    assert names_in(client, "2002").count("Рейнджеры") == 1


def test_a_real_card_takes_the_place_of_a_sample_until_it_is_reverted(client, player, curator):
    roster = RosterFactory(owner=player, edition="2002", units=[SAMPLE])
    before, sample = names_in(Client(), "2002"), str(statlist_row(SAMPLE, "2002"))
    accept(curator, suggest_new(Client()), place=SAMPLE)
    assert set(names_in(client, "2002")) ^ set(before) == {"Рейнджеры", sample}
    assert stored(roster).lines[0].label == sample
    update(client, roster)
    card = stored(roster).army.entries[0].statlist
    assert (str(card.name), card.badge, card.aliases) == ("Рейнджеры", "One record", ())
    assert f'href="/catalogue/2002/{card.id}/"' in client.get(f"/catalogue/2002/{SAMPLE}/").text
    on_card(curator, "revert", card.id, "2002").send(reply="No")
    assert names_in(client, "2002") == before


def test_two_cards_typed_over_one_sample_both_stand(client, player, stranger, curator):
    sent = [
        suggest(who, SAMPLE, "2002", name=name)
        for who, name in ((client, "Волки"), (stranger, "Лисы"))
    ]
    assert "Every figure is that of an invented sample" in words(curator.get("/suggestions/"))
    assert review(curator, sent[1]).fields["place"] == SAMPLE
    for each in sent:
        accept(curator, each)
    assert {"Волки", "Лисы"} <= set(names_in(Client(), "2002"))


def test_a_return_to_known_figures_keeps_their_level(client, player, stranger, curator):
    accept(curator, suggest(client, cost="65"))
    accept(curator, suggest(stranger, cost="60"))
    assert (raptor().revision, raptor().source) == (1, "official")


def test_a_new_card_with_a_known_name_is_offered_as_its_correction(client, player, curator):
    form = review(curator, suggest_new(client, name="легкая штурмовая клон-пехота"))
    assert form.fields["place"] == "light-assault-clone-infantry"


def test_a_retired_sample_leaves_the_catalogue_and_its_armies_open(client, player, curator):
    roster = RosterFactory(owner=player, edition="2002", units=[SAMPLE], share_token="t")
    name, url = str(statlist_row(SAMPLE, "2002")), roster.get_absolute_url()
    export = client.get(f"{url}roster.json").json()
    on_card(curator, "retire", SAMPLE, "2002").send()
    load_bundled()
    assert name not in names_in(client, "2002")
    for page in (url, f"{url}print/", f"{url}?entry=e1", "/r/t/", "/rules/2002/"):
        assert client.get(page).status_code == 200
    assert name in words(client.get(url))
    assert client.get(f"{url}roster.json").json() == export
    assert client.get("/import/template-2002.csv").status_code == 200
    assert "no longer in the catalogue" in words(client.get(f"/catalogue/2002/{SAMPLE}/"))

    on_card(curator, "revert", SAMPLE, "2002").send()
    assert name in names_in(client, "2002")


def test_a_real_bundled_card_cannot_be_retired(curator):
    row = statlist_row("raptor")
    page = curator.post(f"/suggestions/cards/{row.pk}/retire/", {"seen": row.digest}, follow=True)
    assert "Only a sample" in words(page)
    assert statlist_row("raptor") == row


def test_a_curators_level_of_trust_lasts_until_it_is_reverted(client, player, curator):
    roster, before = RosterFactory(owner=player, units=["stilet"]), value_of(statlist_row("stilet"))
    late = on_card(curator, "trust", "stilet")
    on_card(curator, "trust", "stilet").send(trust="checked")
    assert "Nothing was changed" in words(late.send(trust="disputed"))
    load_bundled()
    card = stored(roster).army.entries[0].statlist
    assert (card.trust, card.badge, card.revision) == ("checked", "", before.revision)
    on_card(curator, "revert", "stilet").send()
    assert value_of(statlist_row("stilet")) == before


def test_a_photo_of_the_same_figures_sets_the_level_and_makes_no_revision(client, player, curator):
    row = statlist_row("stilet")
    accept(curator, suggest(client, "stilet", photo=photo_token(client)))
    assert (statlist_row("stilet"), value_of(statlist_row("stilet")).trust) == (row, "checked")


def test_a_new_card_that_is_reverted_is_marked_in_the_armies_that_keep_it(client, player, curator):
    accept(curator, suggest_new(Client()), trust="checked")
    slug = Ruling.objects.get().unit.slug
    roster = RosterFactory(owner=player, edition="2002", units=[slug])
    on_card(curator, "revert", slug, "2002").send(reply="A forgery")
    assert "Рейнджеры" not in names_in(client, "2002")
    assert stored(roster).army.entries[0].statlist.badge == "One record"


def test_a_renamed_card_is_an_update_and_is_found_by_its_former_name(client, player, curator):
    roster = RosterFactory(owner=player, units=["raptor"])
    accept(curator, suggest(Client(), name="Ящер"))
    update(client, roster)
    assert stored(roster).lines[0].label == "Ящер"
    assert "Ящер" in words(client.get("/catalogue/2005/?q=раптор"))
