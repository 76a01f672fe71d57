"""An `Edition` with the list-building rules that every rulebook edition has."""

from functools import partial

from rules.edition import Edition
from rules.rulebook import cards, costs, crew

rulebook_edition = partial(
    Edition,
    has_plates=False,
    splits_squads=False,
    needs_pilots=True,
    cost=costs.cost,
    amount=costs.amount,
    army_facts=lambda total: (),
    line_facts=lambda line: (),
    glance=cards.glance,
    profile=cards.profile,
    candidates=crew.candidates,
    crew_need=crew.crew_need,
)
