"""The 2005 edition, after Tehnolog's rulebook of August 2008."""

from rules.edition import Edition
from rules.edition2005 import cards, costs, crew, glossary, reference
from rules.edition2005.statlists import BLANKS, Gun, Squad, Vehicle

EDITION = Edition(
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
