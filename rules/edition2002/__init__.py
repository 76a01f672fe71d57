"""The 2002 edition, after a published summary: no rulebook could be found."""

from importlib import import_module

from django.utils.translation import gettext as _

from rules.edition import Edition, ThreatOf
from rules.edition2002 import cards, costs, crew, glossary, reference
from rules.edition2002.statlists import BLANKS, Gun, Squad, Vehicle


def _threats() -> dict[str, ThreatOf]:
    # Imported on first use, as icepool would slow every start.
    from rules.edition2002.matchups import fire_threat, melee_threat

    return {_("One shot from each trooper"): fire_threat, _("Melee, all in contact"): melee_threat}


EDITION = Edition(
    play=lambda: import_module("rules.edition2002.play").PLAY,
    advice=lambda line: None,
    threats=_threats,
    key="2002",
    figures={figures.kind: figures for figures in (Squad, Vehicle, Gun)},
    budgets=(15, 25, 40, 60, 100),
    default_budget=40,
    has_plates=True,
    splits_squads=True,
    needs_pilots=False,
    cost=costs.cost,
    amount=costs.amount,
    army_facts=costs.army_facts,
    line_facts=costs.line_facts,
    hands=crew.hands,
    berths=crew.berths,
    face=cards.face,
    glossary=glossary.glossary,
    reference=reference.topics,
    blanks={figures.kind: figures for figures in BLANKS},
)
