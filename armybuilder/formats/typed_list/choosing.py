"""Which cards a mention may mean, and how many of them."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache

from armybuilder.formats.bundled import bundle
from armybuilder.formats.typed_list.draft import Draft, Mention
from armybuilder.formats.typed_list.matching import Meaning, Names
from armybuilder.formats.typed_list.mentions import mention_of, peel_numbers
from armybuilder.formats.typed_list.notation import mark
from armybuilder.formats.typed_list.words import words_of
from rules.army import Entry, may_field
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.statlist import Faction, Kind, Statlist

_LARGEST_BARE_COUNT = 12  # "Raptor 2" is a count, "Raptor 140" a cost
# Two makers' figures of one squad have two cards: (Л) is the one named Fox, and (Т) the other.
_FOX = "Fox"
_MAKERS = {words_of("Т"): False, words_of("Л"): True, words_of("L"): True}
_GLUED = re.compile(r"(?<=[а-яё]{4})(нов|стар)(?:ы[ей]|ая)?\b", re.I)
_KP = re.compile(r"(?i:\bкп\b)|(?<=[а-яё])КП\b")
_FOX_NUMBER = re.compile(r"(?:\bfox|\bфокс|\b[лl])[. ]?(\d)\b", re.I)
_BARE_MAKER = re.compile(r"(?<=[а-яё]) ([ЛТ])$")
_INFANTRY = ("клон пехота", "кибер пехота")


class Chooser:
    def __init__(self, edition: Edition, own_cards: Sequence[Statlist], draft: Draft) -> None:
        own = [card for card in own_cards if card.edition == edition.key]
        bundled = bundle().cards(edition.key)
        self._draft = draft
        self._marked = {mark(card.ref): card for card in own}
        self._own = Names(own if draft.exported else (), plates=False)
        self._bundled = Names(bundled if draft.exported else (), plates=False)
        self._all = Names([*bundled, *own], plates=edition.has_plates)
        self._has_fox = any(_is_fox(Meaning(card)) for card in bundled)

    @property
    def everything(self) -> list[Meaning]:
        return self._all.meanings

    def meanings(self, mention: Mention, faction: Faction | None) -> list[Meaning]:
        found = self._typed(mention, faction) if mention.place is None else self._exported(mention)
        return fieldable(found, faction) if faction else found

    def _exported(self, mention: Mention) -> list[Meaning]:
        if card := self._marked.get(mention.mark):
            return [Meaning(card)]
        name = re.sub(r" [#№]\d+$", "", mention.name)
        if mention.mark:  # a copy of the pack has other marks; a bundled namesake will not do
            mention.name = name
            return self._own.exact(name)
        if found := self._bundled.exact(name):
            return found
        edited = mention_of(mention.name)
        mention.name, mention.count, mention.asides = edited.name, edited.count, edited.asides
        return self._typed(mention, None)

    def _typed(self, mention: Mention, faction: Faction | None) -> list[Meaning]:
        names = self._all
        if found := names.exact(mention.typed):  # a card's own name may look like a count
            is_counted = mention.count is not None and names.exact(mention.name)
            if not is_counted:
                mention.count = mention.troopers = None
                mention.trailing, mention.unread = [], []
                return found
        if self._has_fox:
            _spell_out_makers(mention)
        peel_numbers(mention, lambda name: bool(self._find(name, typos=False)))
        mention.abbreviated = bool(_KP.search(mention.name))
        maker = next((a for a in mention.asides if words_of(a) in _MAKERS and self._has_fox), "")
        asides = [aside for aside in mention.asides if aside != maker]
        found, used = self._find(mention.name), None
        for aside in asides:
            text = f"{mention.name} {aside}"
            if narrowed := self._find(text, typos=False) or ([] if found else self._find(text)):
                found, used = narrowed, aside
                break
        if maker and any(m.card and m.card.kind is Kind.SQUAD for m in found):
            found = self._by_maker(mention, found, f"{mention.name} {used or ''}", maker, faction)
        else:
            found, asides = _without_fox(found), list(mention.asides)
        for aside in asides:
            if found and aside != used:
                self._draft.leave_out(f"({aside})")
        return found

    def _by_maker(
        self, mention: Mention, found: list[Meaning], name: str, maker: str, faction: Faction | None
    ) -> list[Meaning]:
        if not _MAKERS[words_of(maker)]:
            return _without_fox(found)
        foxes = list(filter(_is_fox, self._find(f"{name} {_FOX}")))
        if foxes and (not faction or set(foxes) & set(fieldable([*foxes, *found], faction))):
            return foxes
        mention.doubtful = True  # the other maker's card is only the nearest that we have
        return found

    def _find(self, text: str, *, typos: bool = True) -> list[Meaning]:
        """As it is typed; failing that, with a glued "нов" or "стар" set apart."""
        spellings = dict.fromkeys([text, _GLUED.sub(r" \1", text)])
        for mistyped in (False, True)[: typos + 1]:
            for spelling in spellings:
                if found := self._with_infantry_spelled_out(spelling, mistyped):
                    return found
        return []

    def _with_infantry_spelled_out(self, text: str, typos: bool) -> list[Meaning]:
        """“КП” is either kind, and the army's faction then decides."""
        spellings = dict.fromkeys(_KP.sub(f" {kind} ", text) for kind in _INFANTRY)
        found = [m for spelling in spellings for m in self._all.find(spelling, typos=typos)]
        found = list(dict.fromkeys(found)) or self._all.find(text, typos=typos)
        # The 3 of “КП 3” is a count, not the end of “Fox.3”.
        is_count = re.search(r"\d", text) and not _FOX_NUMBER.search(text)
        return [meaning for meaning in found if not (is_count and _is_fox(meaning))]


def _spell_out_makers(mention: Mention) -> None:
    """“(Т, нов)”, “(Л1)”, “фокс 1” and a bare “Л”, each in the form that the cards have."""
    asides = [part.strip() for aside in mention.asides for part in aside.split(",")]
    name = " ".join([mention.name, *filter(_FOX_NUMBER.fullmatch, asides)])
    asides = [aside for aside in asides if not _FOX_NUMBER.fullmatch(aside)]
    mention.asides = (*asides, *_BARE_MAKER.findall(name))
    mention.name = _FOX_NUMBER.sub(rf" {_FOX}.\1", _BARE_MAKER.sub("", name))


def fieldable(found: list[Meaning], faction: Faction) -> list[Meaning]:
    """Those that the army may field, if there are any."""
    return [m for m in found if not m.card or may_field(faction, m.card)] or found


def _is_fox(meaning: Meaning) -> bool:
    return meaning.card is not None and _FOX in meaning.card.name.en.replace(".", " ").split()


def _without_fox(found: list[Meaning]) -> list[Meaning]:
    return [meaning for meaning in found if not _is_fox(meaning)] or found


def unit_test(own_cards: Sequence[Statlist]) -> Callable[[Mention], bool]:
    """Whether a mention names a unit of any edition, for when the list has not yet said which."""

    @cache
    def choosers() -> list[Chooser]:
        return [Chooser(edition, own_cards, Draft()) for edition in EDITIONS.values()]

    return lambda mention: any(each.meanings(deepcopy(mention), None) for each in choosers())


@dataclass(frozen=True)
class Numbers:
    """What the numbers around a name turn out to be."""

    count: int
    costs: list[int]
    unread: list[int]


def numbers_of(mention: Mention, meaning: Meaning | None, edition: Edition) -> Numbers:
    """A bare number counts the units unless it reads as their cost."""
    card = meaning.card if meaning else None
    cost = edition.cost(Entry(id="", statlist=card)).value if card else None
    is_plates = meaning is not None and card is None
    bare = [*mention.leading, *mention.trailing]
    counts = [n for n in mention.leading if not _LARGEST_BARE_COUNT < n == cost]
    counts += [n for n in mention.trailing if n != cost and (is_plates or n <= _LARGEST_BARE_COUNT)]
    count = mention.count
    if count is None and counts:
        bare.remove(count := counts[0])
    count = 1 if count is None else count

    def is_cost(number: int) -> bool:
        return number > _LARGEST_BARE_COUNT or (cost is not None and number in (cost, cost * count))

    return Numbers(
        count, [*mention.costs, *filter(is_cost, bare)], [n for n in bare if not is_cost(n)]
    )
