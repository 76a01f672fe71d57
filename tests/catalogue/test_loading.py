from collections import Counter
from dataclasses import replace

import pytest
from django.core.exceptions import ImproperlyConfigured

from armybuilder.catalogue.loading import load_bundled
from armybuilder.catalogue.models import Equipment, Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats import roster_json
from armybuilder.formats.bundled import Bundle, bundle
from armybuilder.formats.results import CardSet
from rules.evaluation import evaluate
from tests.factories import RosterFactory, statlist_row
from tests.helpers import army, card, edit, stored, words

pytestmark = pytest.mark.django_db


def with_dearer_raptor(revision):
    old = card("raptor")
    new = replace(old, revision=revision, figures=replace(old.figures, cost=65))
    cards = (old, new) if revision > 1 else (new,)
    return Bundle([CardSet(None, "", tuple(bundle().factions.values()), cards)])


def test_all_cards_are_loaded_with_their_source():
    assert Counter(Statlist.objects.filter(current=True).values_list("edition", "source")) == {
        ("2005", "official"): 28,
        ("2005", "verified"): 1,
        ("2005", "unverified"): 31,
        ("2002", "sample"): 7,
        ("2025", "verified"): 9,
        ("2025", "unverified"): 122,
    }


def test_cards_come_back_from_the_database_as_they_went_in():
    expected = {card for revisions in bundle().revisions.values() for card in revisions}
    assert set(cards_in(Statlist.objects.all()).values()) == expected


def test_loading_again_changes_nothing():
    before = list(Statlist.objects.values()), list(Equipment.objects.values())
    load_bundled()
    assert (list(Statlist.objects.values()), list(Equipment.objects.values())) == before


def test_a_revision_may_not_change_in_place():
    with pytest.raises(ImproperlyConfigured, match="new revision"):
        load_bundled(with_dearer_raptor(revision=1))


def test_a_correction_is_offered_and_never_forced(client, player):
    roster = RosterFactory(owner=player, units=["raptor"])
    edit(client, roster, "mount", entry="e1", choice=-1)
    load_bundled(with_dearer_raptor(revision=2))
    assert stored(roster).total == 60
    assert "Cost 60 65" in words(client.get(roster.get_absolute_url()))

    edit(client, roster, "update_card", statlist=statlist_row("raptor").pk)
    assert (stored(roster).total, stored(roster).army.entries[0].mounted) == (65, (2,))


def test_an_old_export_of_a_corrected_card_stays_official(monkeypatch):
    export = roster_json.write(evaluate(army("raptor")))
    corrected = with_dearer_raptor(revision=2)
    monkeypatch.setattr(roster_json, "bundle", lambda: corrected)
    statlist = roster_json.read(export).entries[0].statlist
    assert (statlist.source, statlist.figures.cost) == ("official", 60)
