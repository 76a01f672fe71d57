"""From a typed or exported list to an army."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import NO_DEFAULTS, Answer, Defaults, ImportResult, Reading
from armybuilder.formats.typed_list.attempt import Attempt, best, implied_faction
from armybuilder.formats.typed_list.building import entries_of
from armybuilder.formats.typed_list.choosing import unit_test
from armybuilder.formats.typed_list.draft import Draft
from armybuilder.formats.typed_list.headings import faction_named
from armybuilder.formats.typed_list.splitting import Splitter
from armybuilder.formats.typed_list.vocabulary import Vocabulary
from rules import limits
from rules.army import Army
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.pricing import price_of
from rules.statlist import Faction, Statlist


class NoUnits(Unreadable):
    """The text may not be a list at all."""


def read(
    text: str,
    defaults: Defaults = NO_DEFAULTS,
    *,
    own_cards: Sequence[Statlist] = (),
    answers: Mapping[int, Answer] | None = None,
) -> ImportResult:
    """`answers` are by the index of the reading that they answer."""
    own_factions = {card.faction.id: card.faction for card in own_cards if card.faction}
    factions = list((bundle().factions | own_factions).values())
    default_edition = _edition(defaults.edition) if defaults.edition else None
    default_faction = _faction(defaults.faction, factions) if defaults.faction else None
    default_budget = _budget(defaults.budget)

    draft = Splitter(factions, Vocabulary(own_cards), unit_test(own_cards)).split(text)
    draft.faction = draft.faction or default_faction
    if draft.vehicle_discount is None:
        draft.vehicle_discount = defaults.vehicle_discount
    if edition := _edition(draft.edition) if draft.edition else default_edition:
        attempts = [attempt := Attempt(edition, draft, own_cards, factions)]
    else:
        attempts = [Attempt(each, draft, own_cards, factions) for each in EDITIONS.values()]
        attempt = best(attempts)
    lines = attempt.settle(answers or {})
    readings = tuple(
        replace(reading, known_in=tuple(str(x.edition) for x in attempts if x.lines[n].meanings))
        for n, (_mention, _meaning, reading) in enumerate(lines)
    )
    _check_known(draft, readings, edition)

    taken = [(mention, meaning, reading.count) for mention, meaning, reading in lines if meaning]
    entries = entries_of(taken, attempt.edition, attempt.draft)
    cards = [entry.statlist for entry in entries if entry.statlist]
    army = Army(
        edition=attempt.edition.key,
        faction=draft.faction or implied_faction(cards, factions),
        name=draft.name,
        budget=default_budget if draft.budget is None else _budget(draft.budget),
        vehicle_discount=draft.vehicle_discount or 0,
        entries=entries,
    )
    differs = draft.total not in (None, _total(army, army.vehicle_discount))
    discounts = range(5, limits.DISCOUNT + 1, 5) if differs and not army.vehicle_discount else ()
    return ImportResult(
        armies=(army,),
        notes=tuple(dict.fromkeys(attempt.draft.notes)),
        readings=readings,
        units=tuple(meaning.candidate for meaning in attempt.everything.values()),
        stated_total=draft.total if differs else None,
        likely_discount=next((n for n in discounts if _total(army, n) == draft.total), None)
        if attempt.edition.offers_discount
        else None,
        edition_is_open=not draft.edition,
    )


def _total(army: Army, discount: int) -> Decimal:
    prices = (price_of(EDITIONS[army.edition], entry, discount) for entry in army.entries)
    return sum((price.value for price in prices), Decimal(0))


def _check_known(draft: Draft, readings: Sequence[Reading], edition: Edition | None) -> None:
    """Unknown names under an army's heading may still be kept by their prices."""
    is_list = draft.exported or (readings and (draft.edition or draft.budget))
    if not is_list and not any(reading.candidates for reading in readings):
        if edition:
            raise NoUnits(_("The text names no unit of the %s edition.") % edition)
        raise NoUnits(_("The text names no unit that is known here."))


def _edition(key: str) -> Edition:
    if key not in EDITIONS:
        raise Unreadable(_("This must be one of: %s.") % ", ".join(EDITIONS), ["edition"])
    return EDITIONS[key]


def _faction(name: str, factions: Sequence[Faction]) -> Faction:
    found = next((f for f in factions if f.id == name), None) or faction_named(name, factions)
    if found is None:
        message = _("There is no faction “%(name)s”. Known factions: %(known)s.")
        raise Unreadable(message % {"name": name, "known": ", ".join(bundle().factions)})
    return found


def _budget(value: Decimal | None) -> Decimal | None:
    if value is None:
        return None
    if not value.is_finite():
        reason = _("This must be a number.")
    elif value < 0:
        reason = _("Too small: the least is %s.") % 0
    elif value > limits.BUDGET:
        reason = _("Too large: the limit is %s.") % limits.BUDGET
    elif value != round(value, 2):
        reason = _("Too precise: the limit is %s decimal places.") % 2
    else:
        return value
    raise Unreadable(reason, ["budget"])
