"""Suggesting and reviewing, by the pages' own forms."""

import io
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from armybuilder.curation import curators
from armybuilder.curation.models import Suggestion
from armybuilder.formats.bundled import Bundle, shipped
from armybuilder.formats.results import CardSet
from tests.factories import PlayerFactory, statlist_row
from tests.helpers import parsed

TROOPER = {"speed": 4, "range": 6, "firepower": 2, "leadership": 1, "armor": 2, "melee": 1}
SQUAD_OF_2002 = {"name": "Рейнджеры", "rank": "2", "faction": "polaris"} | {
    f"troopers-{n}-{column}": str(figure) for n in range(6) for column, figure in TROOPER.items()
}


def signed_in(*, curates=False, **fields):
    client = Client()
    client.player = PlayerFactory(**fields)
    curators.appoint(client.player, curates=curates)
    client.force_login(client.player, "django.contrib.auth.backends.ModelBackend")
    return client


def fields_of(page, form):
    """What a browser would send, with the fields that stand outside the form."""
    found = {}
    for field in [*form.select("[name]"), *page.select(f"[name][form='{form.get('id')}']")]:
        if field.name == "select":
            option = field.select_one("[selected]") or field.option
            found[field["name"]] = option.get("value", option.text)
        elif field.name == "textarea":
            found[field["name"]] = field.text.removeprefix("\n")
        elif field.get("type") == "checkbox":
            if field.has_attr("checked"):
                found[field["name"]] = field.get("value", "on")
        elif field.name == "input" and field.get("type") != "file":
            found[field["name"]] = field.get("value", "")
    return found


class Form:
    """As it was when its page was opened."""

    def __init__(self, client, path, selector):
        page = parsed(client.get(path, follow=True))
        self.client, self.element = client, page.select_one(selector)
        self.fields = fields_of(page, self.element)

    def send(self, **typed):
        fields = {name: value for name, value in (self.fields | typed).items() if value is not None}
        return self.client.post(self.element["action"], fields, follow=True)


def correcting(client, slug="raptor", edition="2005"):
    return Form(
        client, f"/packs/new-card/?from={statlist_row(slug, edition).pk}&correct=1", "#editor"
    )


def suggest(client, slug="raptor", edition="2005", **typed):
    correcting(client, slug, edition).send(**typed)
    return Suggestion.objects.last()


def suggest_new(client, **typed):
    form = Form(client, "/packs/new-card/?edition=2002&suggest=1", "#editor")
    form.send(**SQUAD_OF_2002 | typed)
    return Suggestion.objects.last()


def review(curator, suggestion):
    return Form(curator, "/suggestions/", f"#suggestion-{suggestion.pk} form")


def accept(curator, suggestion, **typed):
    return review(curator, suggestion).send(do="accept", **typed)


def on_card(curator, action, slug="raptor", edition="2005"):
    return Form(curator, f"/catalogue/{edition}/{slug}/", f"#curating form[action$='/{action}/']")


def update(client, roster):
    seen = parsed(client.get(roster.get_absolute_url())).select_one("[name=seen]")["value"]
    client.post(f"{roster.get_absolute_url()}update-cards/", {"seen": seen})


def jpeg(size=(3000, 2000)):
    Image.new("RGB", size, "olive").save(data := io.BytesIO(), "JPEG")
    return SimpleUploadedFile("card.jpg", data.getvalue())


def photo_token(client):
    return client.post("/suggestions/photo/", {"photo": jpeg()}).text


def release_with(*cards):
    """Today's cards and these."""
    known = [card for revisions in shipped().revisions.values() for card in revisions]
    return Bundle([CardSet(None, "", tuple(shipped().factions.values()), (*known, *cards))])


def next_raptor(cost, revision=2):
    old = shipped().current("2005", "raptor")
    return replace(old, revision=revision, figures=replace(old.figures, cost=cost))
