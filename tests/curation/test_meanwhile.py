"""A card or a suggestion changes while someone else is working on it."""

from django.test import Client

from tests.curating import Form, accept, correcting, on_card, suggest
from tests.helpers import parsed, words

CHANGED = "The card has changed since its sender began from it"


def own_version(client, **typed):
    """The address of its editor."""
    return f"{correcting(client).send(**typed).redirect_chain[-1][0]}edit/?suggest=1"


def test_a_version_that_is_older_than_a_correction_says_so(client, curator):
    editor = own_version(client, cost="65", suggest=None)
    accept(curator, suggest(Client(), rank="2"))
    on_card(curator, "revert").send(reply="A slip")
    accept(curator, suggest(Client(), rank="3"))
    Form(client, editor, "#editor").send()
    note = parsed(curator.get("/suggestions/")).select_one(".suggestion .note.warning")
    assert CHANGED in note.text
    assert note.select_one(".differences").text.split() == ["Army", "rank", "1", "3"]


def test_a_version_that_is_younger_than_a_correction_does_not(client, curator):
    accept(curator, suggest(Client(), rank="3"))
    Form(client, own_version(client, cost="65", suggest=None), "#editor").send()
    page = words(curator.get("/suggestions/"))
    assert ("Cost 60 65" in page, CHANGED in page) == (True, False)


def test_a_suggestion_that_is_changed_as_it_is_amended_says_so(client, curator):
    form = Form(client, own_version(client, cost="65"), "#editor")
    amend = parsed(curator.get("/suggestions/")).select_one("a[href*='/amend/']")["href"]
    Form(curator, amend, "#editor").send(rank="3")
    form.send(cost="66")
    assert CHANGED in words(curator.get("/suggestions/"))


def test_one_that_is_changed_as_it_is_accepted_as_sent_does_not(client, curator):
    form = Form(client, own_version(client, cost="65"), "#editor")
    Form(curator, "/suggestions/", ".suggestion form").send(do="accept")
    form.send(cost="66")
    page = words(curator.get("/suggestions/"))
    assert ("Cost 65 66" in page, CHANGED in page) == (True, False)


def test_the_preview_of_a_withdrawn_suggestion_leads_to_the_queue(client, curator):
    sent = suggest(client, cost="65")
    client.post(f"/suggestions/{sent.pk}/withdraw/")
    answer = curator.post(
        f"/suggestions/{sent.pk}/amend/", {"do": "preview"}, headers={"HX-Request": "true"}
    )
    assert (answer.status_code, answer.headers["HX-Redirect"]) == (200, "/suggestions/")
    assert "replaced or withdrawn" in words(curator.get("/suggestions/"))
