"""Which cards a mention may mean, and how many of them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from armybuilder.exchange.bundled import bundle
from armybuilder.exchange.typed_list.draft import Draft, Mention
from armybuilder.exchange.typed_list.matching import Meaning, Names
from armybuilder.exchange.typed_list.notation import mark
from armybuilder.exchange.typed_list.splitting import mention_of, peel_numbers
from rules.army import Entry, may_field
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.statlist import Faction, Statlist

_LARGEST_BARE_COUNT = 12  # "Raptor 2" is a count, "Raptor 140" a cost


class Chooser:
    def __init__(self, edition: Edition, own_cards: Sequence[Statlist], draft: Draft) -> None:
        own = [card for card in own_cards if card.edition == edition.key]
        bundled = bundle().cards(edition.key)
        self._draft = draft
        self._marked = {mark(card.ref): card for card in own}
        self._own = Names(own if draft.exported else (), plates=False)
        self._bundled = Names(bundled if draft.exported else (), plates=False)
        self._all = Names([*bundled, *own], plates=edition.has_plates)

    def meanings(self, mention: Mention, faction: Faction | None) -> list[Meaning]:
        found = self._typed(mention) if mention.place is None else self._exported(mention)
        fieldable = [m for m in found if faction and (not m.card or may_field(faction, m.card))]
        return fieldable if len(fieldable) == 1 else found

    def _exported(self, mention: Mention) -> list[Meaning]:
        if card := self._marked.get(mention.mark):
            return [Meaning(card)]
        name = re.sub(r" [#№]\d+$", "", mention.name)
        if mention.mark:  # a copy of the pack has other marks; a bundled namesake will not do
            return self._own.exact(name)
        if found := self._bundled.exact(name):
            return found
        edited = mention_of(mention.name)
        mention.name, mention.count, mention.asides = edited.name, edited.count, edited.asides
        return self._typed(mention)

    def _typed(self, mention: Mention) -> list[Meaning]:
        names = self._all
        if found := names.exact(mention.typed):  # a card's own name may look like a count
            is_counted = mention.count is not None and names.exact(mention.name)
            if not is_counted:
                mention.count = mention.troopers = None
                return found
        peel_numbers(mention, lambda name: bool(names.find(name, typos=False)))
        found, used = names.find(mention.name), None
        for aside in mention.asides:
            text = f"{mention.name} {aside}"
            if narrowed := names.find(text, typos=False) or ([] if found else names.find(text)):
                found, used = narrowed, aside
                break
        for aside in mention.asides:
            if found and aside != used:
                self._draft.leave_out(f"({aside})")
        return found


def is_unit(mention: Mention, own_cards: Sequence[Statlist]) -> bool:
    """In either edition, for when the list has not yet said which."""
    choosers = (Chooser(edition, own_cards, Draft()) for edition in EDITIONS.values())
    return any(chooser.meanings(replace(mention), None) for chooser in choosers)


def count_of(mention: Mention, meaning: Meaning | None, edition: Edition) -> int:
    """A bare number counts the units unless it reads as their cost."""
    if mention.count is not None:
        return mention.count
    card = meaning.card if meaning else None
    cost = edition.cost(Entry(id="", statlist=card)).value if card else None
    if mention.leading is not None and not _LARGEST_BARE_COUNT < mention.leading == cost:
        return mention.leading
    if mention.trailing is None or mention.trailing == cost:
        return 1
    is_plates = meaning is not None and card is None
    return mention.trailing if is_plates or mention.trailing <= _LARGEST_BARE_COUNT else 1
