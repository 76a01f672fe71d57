"""How a card's price compares: with the formula's, or else with those of cards like it."""

from decimal import Decimal
from typing import Any

from django import template
from django.utils.translation import ngettext

from armybuilder.calculator import controls, neighbours
from armybuilder.calculator.address import CALCULATORS, only_editions
from armybuilder.catalogue.browsing import card_url
from armybuilder.formats import bundled
from rules.calculator import Uncovered
from rules.editions import EDITIONS
from rules.statlist import Kind, Source, Statlist

FAR_APART = Decimal("0.15")  # of the formula's price; the recorded ground vehicles are all nearer

register = template.Library()
register.filter("calculator_options", controls.options)


@register.inclusion_tag("calculator/formula_price.html")
def formula_price(card: Statlist) -> dict[str, Any]:
    if card.kind is not Kind.VEHICLE or card.edition not in CALCULATORS:
        return {}
    return _by_formula(card)


@register.inclusion_tag("calculator/price_check.html")
def price_check(
    card: Statlist, like: Statlist | None = None, in_list: bool = False
) -> dict[str, Any]:
    """`like` is the card that it was made from. With `in_list` it has no ids, and says less."""
    if card.is_price_only:
        return {}
    if not neighbours.is_filled_in(card):
        return {"is_unfinished": not in_list}
    context = _by_formula(card) | {"in_list": in_list}
    if "quote" in context:
        return context
    own = neighbours.price(card)
    found = neighbours.nearest(card, bundled.bundle().cards(card.edition), like)
    return context | {
        "near": found,
        "rows": [
            {
                "card": each,
                "url": card_url(each),
                "glance": _glance(each),
                "price": neighbours.price(each),
                "is_sample": each.source is Source.SAMPLE,
            }
            for each in found.cards
        ],
        "has_samples": any(each.source is Source.SAMPLE for each in found.cards),
        "verdict": found.judge(own),
        "own": own,
        "can_be_designed": card.edition in CALCULATORS
        and card.kind is Kind.SQUAD
        and not card.is_hero,
    }


def _glance(card: Statlist) -> str:
    size = [ngettext("%d trooper", "%d troopers", card.size) % card.size] if card.size > 1 else []
    return " · ".join([*size, *EDITIONS[card.edition].glance(neighbours.line_of(card))])


def _by_formula(card: Statlist) -> dict[str, Any]:
    if card.edition not in CALCULATORS:
        return {"uncovered": only_editions()}
    try:
        quote = CALCULATORS[card.edition].quote(card.figures)
    except Uncovered as reason:
        return {"uncovered": str(reason)}
    own = neighbours.price(card)
    is_far = bool(own) and abs(own - quote.price) > FAR_APART * quote.price
    return {"quote": quote, "own": own, "gap": abs(own - quote.price), "is_far": is_far}
