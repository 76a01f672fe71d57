"""The 2005 edition, after Tehnolog's rulebook of August 2008."""

from importlib import import_module

from django.utils.translation import gettext as _

from rules.edition import Advice, Edition, ThreatOf
from rules.edition2005 import cards, costs, crew, glossary, reference
from rules.edition2005.statlists import BLANKS, Gun, Squad, Vehicle
from rules.lines import Line


# The odds are imported on first use, as icepool would slow every start.
def _advice(line: Line) -> Advice | None:
    from rules.edition2005.matchups import weapon_advice

    return weapon_advice(line)


def _threats() -> dict[str, ThreatOf]:
    from rules.edition2005.matchups import fire_threat

    return {_("One volley, in the open"): fire_threat}


EDITION = Edition(
    play=lambda: import_module("rules.edition2005.play").PLAY,
    advice=_advice,
    threats=_threats,
    key="2005",
    figures={figures.kind: figures for figures in (Squad, Vehicle, Gun)},
    budgets=(250, 350, 500, 700, 1000),
    default_budget=500,
    has_plates=False,
    splits_squads=False,
    needs_pilots=True,
    cost=costs.cost,
    amount=costs.amount,
    army_facts=lambda total: (),
    line_facts=lambda line: (),
    hands=crew.hands,
    berths=crew.berths,
    face=cards.face,
    glossary=glossary.glossary,
    reference=reference.topics,
    blanks={figures.kind: figures for figures in BLANKS},
)
