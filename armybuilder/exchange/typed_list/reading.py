"""From a typed or exported list to an army."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.exchange.bundled import bundle
from armybuilder.exchange.documents import Unreadable
from armybuilder.exchange.found import NO_DEFAULTS, Defaults, Found, Reading
from armybuilder.exchange.typed_list.building import entries_of
from armybuilder.exchange.typed_list.choosing import Chooser, count_of, is_unit
from armybuilder.exchange.typed_list.draft import Draft
from armybuilder.exchange.typed_list.headings import faction_named
from armybuilder.exchange.typed_list.matching import Meaning
from armybuilder.exchange.typed_list.splitting import split
from rules import limits
from rules.army import Army, Entry, may_field
from rules.edition import Edition
from rules.editions import DEFAULT_EDITION, EDITIONS
from rules.statlist import Faction, Statlist


class NoUnits(Unreadable):
    """The text may not be a list at all."""


def read(
    text: str,
    defaults: Defaults = NO_DEFAULTS,
    *,
    own_cards: Sequence[Statlist] = (),
    answers: Mapping[int, str] | None = None,
) -> Found:
    """`answers` maps a reading's index to the key of the candidate that the player chose."""
    own_factions = {card.faction.id: card.faction for card in own_cards if card.faction}
    factions = list((bundle().factions | own_factions).values())
    default_edition = _edition(defaults.edition) if defaults.edition else DEFAULT_EDITION
    default_faction = _faction(defaults.faction, factions) if defaults.faction else None
    default_budget = _budget(defaults.budget)

    draft = split(text, factions, lambda mention: is_unit(mention, own_cards))
    edition = _edition(draft.edition) if draft.edition else default_edition
    faction = draft.faction or default_faction
    chooser = Chooser(edition, own_cards, draft)
    readings, taken = [], []
    for index, mention in enumerate(draft.mentions):
        meanings = chooser.meanings(mention, faction)
        meaning = _settled(meanings, (answers or {}).get(index))
        count = count_of(mention, meaning or next(iter(meanings), None), edition)
        candidates = tuple(option.candidate for option in meanings)
        chosen = meaning.candidate if meaning else None
        readings.append(Reading(mention.typed, count, candidates, chosen))
        if meaning:
            taken.append((mention, meaning, count))
    _check_known(draft, readings, edition)

    entries = entries_of(taken, edition, draft)
    army = Army(
        edition=edition.key,
        faction=faction or _implied_faction(entries, factions),
        name=draft.name,
        budget=default_budget if draft.budget is None else _budget(draft.budget),
        entries=entries,
    )
    return Found(armies=(army,), notes=tuple(dict.fromkeys(draft.notes)), readings=tuple(readings))


def _settled(meanings: Sequence[Meaning], answer: str | None) -> Meaning | None:
    if len(meanings) == 1:
        return meanings[0]
    return next((meaning for meaning in meanings if meaning.candidate.key == answer), None)


def _check_known(draft: Draft, readings: Sequence[Reading], edition: Edition) -> None:
    is_empty_export = draft.exported and not readings
    if not is_empty_export and not any(reading.candidates for reading in readings):
        raise NoUnits(_("The text names no unit of the %s edition.") % edition.key)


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


def _implied_faction(entries: Sequence[Entry], factions: Sequence[Faction]) -> Faction:
    """The faction that may field the most of these units; of two, the one that owns more."""
    cards = [entry.statlist for entry in entries if entry.statlist]

    def claim(faction: Faction) -> tuple[int, int]:
        owned = sum(card.faction is not None and card.faction.id == faction.id for card in cards)
        return sum(may_field(faction, card) for card in cards), owned

    return max(factions, key=claim)
