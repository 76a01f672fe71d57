"""What is asked about each mention, and what the player's answer makes of it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.formats.results import LEFT_OUT, Answer, Reading
from armybuilder.formats.typed_list import prices
from armybuilder.formats.typed_list.attempt import Attempt
from armybuilder.formats.typed_list.building import Taken
from armybuilder.formats.typed_list.choosing import Meaning
from armybuilder.formats.typed_list.sums import Ways
from armybuilder.formats.unrecorded import unrecorded_like
from rules import limits
from rules.editions import EDITIONS
from rules.price_only import price_only_card
from rules.statlist import Kind
from rules.text import number

_MOST_IMPLIED = 6  # units, by their cost alone


def settle(attempt: Attempt, ways: Ways, answer: Answer) -> tuple[Reading, Taken | None]:
    """What it cannot use goes into the draft's notes."""
    answered = [each for each in ways if each.count == answer.count]
    way = min(answered, key=lambda each: len(each.having("unused")), default=ways[0])
    way = way if answer.count is None else replace(way, count=answer.count)
    mention, edition, typed = way.mention, attempt.edition.key, _typed(ways)
    offered = {x.candidate.key: x for each in ways for x in each.choice.meanings}
    is_certain = len(offered) == 1 and not way.choice.doubt
    units = [*offered.values(), *attempt.catalogue.units[edition]] if answer.key else []
    meaning = next((each for each in units if each.candidate.key == answer.key), None)
    if by_price := not is_certain and answer.unrecorded:
        meaning, mention = (
            Meaning(price_only_card(edition, *by_price)),
            replace(mention, price=None),
        )
    elif is_certain and answer.key != LEFT_OUT:
        meaning = meaning or way.choice.meanings[0]
    likeliest = None if answer.key == LEFT_OUT else meaning or next(iter(offered.values()), None)
    counts, question = _counts(attempt, ways, likeliest) if likeliest else ((), "")
    card, plain = meaning.card if meaning else None, replace(mention, price=None)
    cost = attempt.sums.prices(plain, meaning)[0] if meaning and card else None
    odd = attempt.sums.odd_costs(way, [meaning] if meaning else [])
    stated = next((x for x in (mention.listed, *(x.value for x in odd)) if x is not None), None)
    stated = None if stated == cost else stated
    is_each = mention.is_own or any(token in way.having("each") for token in odd[:1])
    may_be_cheaper = not mention.is_own and (not card or card.kind is Kind.VEHICLE)
    discount = attempt.draft.vehicle_discount if may_be_cheaper else 0
    is_taken = not counts or answer.count is not None
    reading = Reading(
        typed=typed,
        count=way.count,
        candidates=tuple(each.candidate for each in offered.values()),
        taken=meaning.candidate if meaning and is_taken else None,
        name=mention.name,
        cost=cost,
        own_price=mention.price,
        stated=stated,
        prices=prices.options(stated, 1 if is_each else way.count, discount or 0),
        counts=counts,
        question=question,
        hint="" if meaning else way.choice.doubt if offered else _unrecorded(mention.name),
        by_price=bool(by_price),
        certain=is_certain,
    )
    unused = [x for x in way.having("unused") if is_taken or "apart" not in x.signs]
    unused += [x for x in odd[1:] if "cost" not in x.signs and x.value != odd[0].value * way.count]
    if likeliest:
        attempt.draft.notes += [*way.choice.unused, *(f"{typed} → {x.text}" for x in unused)]
    if answer.price is not None and card and not by_price:
        mention = replace(mention, price=answer.price)
    return reading, (mention, meaning, way.count) if meaning and is_taken else None


def _counts(attempt: Attempt, ways: Ways, meaning: Meaning) -> tuple[tuple[int, ...], str]:
    """Those that the player must choose from, and why."""
    way, mention, counts = ways[0], ways[0].mention, {each.count for each in ways}
    size, men = meaning.card.size if meaning.card else 0, max((0, *mention.troopers))
    if 0 < size < men:
        question = _("The card has %(size)d troopers, not %(men)d. How many squads?")
        return tuple(sorted({way.count, -(-men // size)})), question % {"size": size, "men": men}
    is_bare = any(x.kind != "count" and x in mention.before for x in way.having("count"))
    if is_bare and size and way.count % size == 0 and "counted" in mention.signs:
        counts.add(way.count // size)  # “6 трибунаторов” may be one squad of six
    price = attempt.sums.prices(mention, meaning)[-1]
    for token in attempt.sums.odd_costs(way, [meaning]) if not way.having("count") else ():
        if price and token.value % price == 0 and token.value / price <= _MOST_IMPLIED:
            counts.add(int(token.value / price) or 1)  # “Раптор - 180” may be three
    if len(counts) > 1:
        return tuple(sorted(counts)), _("The numbers here can be read in several ways. How many?")
    amount = way.count * price
    is_confirmed = attempt.adds_up or any(each.value == amount for each in way.having("cost"))
    is_many = (3 if attempt.budget else 9) < way.count <= limits.PLATES
    if is_many and amount > 2 * attempt.sums.limit and not is_confirmed:
        question = _("So many would cost %s points. How many?") % number(amount)
        return (1, way.count) if way.count <= limits.ENTRIES else (1,), question
    return (), ""


def _typed(ways: Ways) -> str:
    """Where names share their numbers, with those that may be its own."""
    mention, numbers = ways[0].mention, dict.fromkeys(x for way in ways for x in way.roles)
    before = [token.text for token in numbers if token not in mention.after]
    asides = [f"({text})" for text in (*mention.asides, mention.maker) if text]
    after = [token.text for token in mention.after if token in numbers]
    return mention.typed or " ".join([*before, mention.name, *asides, *after])


def _unrecorded(name: str) -> str:
    """In any edition, as a list seldom says which it means."""
    keys = [key for key, edition in EDITIONS.items() if unrecorded_like(edition, name)]
    return _("Clubs field this %s card, but nobody has recorded it.") % keys[0] if keys else ""
