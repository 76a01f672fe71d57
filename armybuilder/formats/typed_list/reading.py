"""From a typed or exported text to its armies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import compress, count

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import NO_DEFAULTS, Answer, Defaults, ImportResult, TypedList
from armybuilder.formats.typed_list.armies import drafts_of
from armybuilder.formats.typed_list.asking import settle
from armybuilder.formats.typed_list.attempt import Attempt, implied_faction
from armybuilder.formats.typed_list.building import Taken, entries_of, excess
from armybuilder.formats.typed_list.choosing import Catalogue
from armybuilder.formats.typed_list.exported import within
from rules import limits
from rules.army import Army
from rules.editions import DEFAULT_EDITION, EDITIONS
from rules.pricing import price_of
from rules.statlist import Faction, Statlist

Attempts = Mapping[str, Attempt]  # at one list, by edition


class NoUnits(Unreadable):
    """The text may not be a list at all."""


def read(
    text: str,
    defaults: Defaults = NO_DEFAULTS,
    *,
    own_cards: Sequence[Statlist] = (),
    answers: Mapping[int, Answer] | None = None,
) -> ImportResult:
    """`answers` are by the index of the reading that they answer, counted through all lists."""
    catalogue, limit = Catalogue(own_cards, defaults.set_aside), _budget(defaults.budget)
    faction = _faction(defaults.faction, catalogue) if defaults.faction else None
    drafts, tried = drafts_of(within(text, limits.UPLOAD_BYTES), catalogue), []
    for key in {defaults.edition, *(draft.edition for draft in drafts)} - {*EDITIONS, None}:
        message = _("There is no edition “%(name)s”. Known editions: %(known)s.")
        raise Unreadable(message % {"name": key, "known": ", ".join(EDITIONS)})
    lack_discount = [x.vehicle_discount is None and not x.is_ours for x in drafts]
    for draft in drafts:
        draft.faction = draft.faction or faction
        if draft.vehicle_discount is None:
            draft.vehicle_discount = defaults.vehicle_discount
        tried.append({key: Attempt(x, draft, catalogue, limit) for key, x in EDITIONS.items()})
    if not any(x.known or x.draft.is_headed for attempts in tried for x in attempts.values()):
        raise NoUnits(_("The text names no unit that is known here."))
    unstated = [attempts for attempts, x in zip(tried, drafts, strict=True) if not x.edition]
    usual = next((x.edition for x in drafts if x.edition), defaults.usual_edition)
    chosen = defaults.edition or _best(unstated, usual or DEFAULT_EDITION.key)
    given = ((answers or {}).get(n, Answer()) for n in count())
    keys = [draft.edition or chosen for draft in drafts]
    taken = [_as_usually_played(x[key], defaults) for x, key in zip(tried, keys, strict=True)]
    lack_budget = [not (x.states_budget or x.draft.is_ours) for x in taken]
    made = [_army(*each, given, bool(answers)) for each in zip(taken, tried, strict=True)]
    armies = tuple(army for army, _list in made)
    return ImportResult(
        armies=armies,
        lists=tuple(each for _army, each in made),
        open_budget=next(compress(armies, lack_budget), None),
        open_discount=next(compress(armies, lack_discount), None),
        notes=tuple(dict.fromkeys(note for draft in drafts for note in draft.notes)),
        talk=tuple(dict.fromkeys(words for draft in drafts for words in draft.talk)),
        open_edition=chosen if unstated else None,
    )


def _best(lists: Sequence[Attempts], usual: str) -> str:
    """The usual edition, unless another explains all of the text, or clearly more of it."""
    keys = (usual, DEFAULT_EDITION.key, *EDITIONS)
    evidence = {key: sum(each[key].evidence for each in lists) for key in keys}
    rival = max(evidence, key=evidence.__getitem__)
    is_alone = not any(each[usual].known for each in lists)
    is_certain = all(each[rival].is_certain for each in lists)
    return rival if is_alone or is_certain or evidence[rival] > evidence[usual] + 1 else usual


def _as_usually_played(attempt: Attempt, defaults: Defaults) -> Attempt:
    """Only once the edition is chosen: what the player usually plays is no evidence for one."""
    draft, key = attempt.draft, attempt.edition.key
    if draft.is_ours or not (defaults.usual_budgets or defaults.usual_discounts):
        return attempt
    again = partial(
        Attempt, attempt.edition, catalogue=attempt.catalogue, limit=defaults.budget_in(key)
    )
    if draft.vehicle_discount is None:
        discounted = again(replace(draft, vehicle_discount=defaults.discount_in(key)))
        if discounted.adds_up or not attempt.adds_up:  # else its total is at full price
            return discounted
    return again(draft)


def _army(
    attempt: Attempt, attempts: Attempts, answers: Iterator[Answer], can_mend: bool
) -> tuple[Army, TypedList]:
    """Too many units are refused on their line if the player can mend them there."""
    key, readings, taken = attempt.edition.key, [], list[Taken]()
    draft, edition, catalogue = attempt.draft, attempt.edition, attempt.catalogue
    for n, ways in enumerate(attempt.ways):
        reading, unit = settle(attempt, ways, next(answers))
        if unit and (refusal := excess([*taken, unit])):
            if not can_mend:
                raise Unreadable(refusal)
            reading, unit = replace(reading, refusal=refusal), None
        known_in = (str(x.edition) for x in attempts.values() if x.likeliest[n].choice.meanings)
        readings.append(replace(reading, known_in=tuple(known_in)))
        taken += [unit] if unit else []
    entries = entries_of(taken, edition, draft.notes)
    cards = [entry.statlist for entry in entries if entry.statlist]
    army = Army(
        edition=key,
        faction=draft.faction or implied_faction(cards, catalogue.sides),
        name=draft.name,
        budget=_budget(attempt.budget),
        vehicle_discount=draft.vehicle_discount or 0,
        entries=entries,
    )
    differs = attempt.total not in (None, _total(army, army.vehicle_discount))
    may_discount = differs and edition.offers_discount and not army.vehicle_discount
    discounts = range(5, limits.DISCOUNT + 1, 5) if may_discount else ()
    likely = next((n for n in discounts if _total(army, n) == attempt.total), None)
    units = tuple(meaning.candidate for meaning in catalogue.units[key])
    return army, TypedList(tuple(readings), units, attempt.total if differs else None, likely)


def _total(army: Army, discount: int) -> Decimal:
    prices = (price_of(EDITIONS[army.edition], entry, discount) for entry in army.entries)
    return sum((price.value for price in prices), Decimal(0))


def _faction(name: str, catalogue: Catalogue) -> Faction:
    found = next((each for each in catalogue.sides if each.id == name), None)
    if faction := found or catalogue.faction(name):
        return faction
    message = _("There is no faction “%(name)s”. Known factions: %(known)s.")
    raise Unreadable(message % {"name": name, "known": ", ".join(bundle().factions)})


def _budget(value: Decimal | None) -> Decimal | None:
    if value is not None and not (value.is_finite() and 0 <= value <= limits.BUDGET):
        raise Unreadable(_("The budget must be a number from 0 to %s.") % limits.BUDGET)
    return value
