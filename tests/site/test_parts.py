"""Cached parts show what a fresh render would."""

import random
import re
from datetime import date
from decimal import Decimal

import pytest
from django.template import RequestContext, Template, Variable, VariableDoesNotExist, base
from django.test import Client
from django.utils import translation

from armybuilder.catalogue import browsing
from armybuilder.formats.bundled import bundle
from armybuilder.site import parts
from tests.factories import BattleFactory, RosterFactory
from tests.helpers import edit, parsed

UNITS = ["tribunators", "locust", "raptor", "raptor", "mortar"]


def look(client, path):
    return client.get(path, headers={"HX-Request": "true"}).text


def without_tokens(html):
    return re.sub(r'value="(\w{64}|\w{32})"', "", html)


def test_a_players_text_cannot_stand_for_a_token(client, player):
    roster = RosterFactory(owner=player, units=UNITS)
    page = edit(client, roster, "describe", entry="e2", nickname="<once><csrf>", selected="e2")
    assert parsed(page).select_one("[name=nickname]")["value"] == "<once><csrf>"


def test_each_visitor_gets_their_own_token_and_each_page_a_new_mark(player):
    roster = RosterFactory(owner=player, units=UNITS)
    marks = set()
    for _ in range(2):
        browser = Client(enforce_csrf_checks=True)
        browser.cookies["armybuilder_guest"] = "own-token"
        form = parsed(browser.get(roster.get_absolute_url())).select_one("#order-form")
        fields = {field["name"]: field["value"] for field in form.select("input")}
        assert browser.post(form["action"], fields | {"other": "e1"}).status_code == 302
        marks.add(fields["once"])
    assert len(marks) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_cache_never_shows_an_old_page(client, player, seed):
    chance, roster = random.Random(seed), RosterFactory(owner=player, units=UNITS)
    battle = BattleFactory(roster=roster, opponent=RosterFactory(units=UNITS)).get_absolute_url()
    edits = {
        "settings": lambda: chance.choice([{"budget": chance.choice([50, 500])}, {"name": "N"}]),
        "fit": lambda: {"entry": "e2", "choice": chance.randint(0, 1)},
        "price": lambda: {"entry": "e3", "price": chance.choice(["", 5])},
        "seat": lambda: {"entry": "e3", "seat": 0, "pick": f"e1:{chance.randint(1, 6)}"},
        "duplicate": lambda: {"entry": chance.choice(["e1", "e3"])},
    }
    orders = ["round", "dead:a1.5:1", "dead:a1.5:0", "gauge:b2:1", "ammo:a2:3", "option::+grenades"]
    for _ in range(8):
        name = chance.choice(list(edits))
        edit(client, roster, name, **edits[name]())
        client.post(battle, {"do": chance.choice(orders)})
        client.cookies["django_language"] = chance.choice(["ru", "en"])
        paths = [f"{roster.get_absolute_url()}?select=e{chance.randint(1, 5)}", battle]
        cached = [without_tokens(look(client, path)) for path in paths]
        parts._rendered.cache_clear()
        browsing._listing.cache_clear()
        assert cached == [without_tokens(look(client, path)) for path in paths]


@pytest.mark.parametrize("edition", ["2002", "2005", "2025"])
def test_a_part_is_given_every_name_that_it_uses_and_no_bare_fraction(
    client, player, monkeypatch, edition
):
    lacking, resolve = set(), Variable._resolve_lookup

    def watched(variable, context):
        if "part_reader" in context and variable.lookups[0] not in context:
            lacking.add(variable.lookups[0])
            raise VariableDoesNotExist("")
        return resolve(variable, context)

    def shown(value, context):
        if "part_reader" in context:
            assert not isinstance(value, Decimal | float | date), "a part does not localize"
        return render(value, context)

    render = base.render_value_in_context
    monkeypatch.setattr(base, "render_value_in_context", shown)
    monkeypatch.setattr(Variable, "_resolve_lookup", watched)
    parts._rendered.cache_clear()
    cards = [
        revisions[-1] for (year, _), revisions in bundle().revisions.items() if year == edition
    ]
    units = [next(card.id for card in cards if card.kind == kind) for kind in ("squad", "vehicle")]
    roster = RosterFactory(owner=player, edition=edition, units=units)
    for entry in ("e1", "e2"):
        client.get(roster.get_absolute_url(), {"select": entry})
    client.get(BattleFactory(roster=roster).get_absolute_url())
    assert lacking == {"on_paper"}


def test_a_translation_given_to_a_part_can_leave_the_cache_in_another_language(rf):
    """A lazy one hashes as its text in the current language, so its key would be lost."""
    page = Template('{% part "tournaments/organiser/pick.html" label=_("Swap this player") %}')
    parts._rendered.cache_clear()
    page.render(RequestContext(rf.get("/")))
    with translation.override("ru"):
        parts._rendered.cache.popitem()
    assert not parts._rendered.cache
