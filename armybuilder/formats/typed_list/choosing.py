"""Which cards a mention may mean, and how many of them."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache

from armybuilder.formats.bundled import bundle
from armybuilder.formats.typed_list import makers
from armybuilder.formats.typed_list.draft import Draft, Mention
from armybuilder.formats.typed_list.matching import Meaning, Names
from armybuilder.formats.typed_list.mentions import mention_of, peel_numbers
from armybuilder.formats.typed_list.notation import mark
from armybuilder.formats.typed_list.words import words_of
from rules.army import Entry, may_field
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.search import stem
from rules.statlist import Faction, Kind, Statlist

_LARGEST_BARE_COUNT = 12  # "Raptor 2" is a count, "Raptor 140" a cost
_GLUED = re.compile(r"(?<=[а-яё]{4})(нов|стар)(?:ы[ей]|ая)?\b", re.I)
_KP = re.compile(r"(?i:\bкп\b)|(?<=[а-яё])КП\b")
# A number set apart is a count, even after a name that may end in one: “Хирдманы - 2”.
_SET_APART = re.compile(r"(?:[)\]*×:]|\s[-–—]|\b[лl] |[ое]в )\s*\d|[(\[]\s*\d+\s*[)\]]", re.I)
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
        self._has_makers = any(makers.is_second_makers(Meaning(card)) for card in bundled)
        self._probable = {_stems(n): Meaning(card) for card in bundled for n in card.probable_names}

    @property
    def everything(self) -> list[Meaning]:
        return self._all.meanings

    def meanings(self, mention: Mention, faction: Faction | None) -> list[Meaning]:
        found = self._typed(mention, faction) if mention.place is None else self._exported(mention)
        if not found and (probable := self._probable.get(_stems(mention.name))):
            mention.doubtful = mention.is_probable = True
            return [probable]
        return makers.one_sculpt(fieldable(found, faction) if faction else found)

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
        if found := self._named_whole(mention):
            mention.count = mention.troopers = None
            mention.trailing, mention.unread = [], []
            return found
        with_asides = " ".join([mention.name, *mention.asides])
        if mention.count is not None and mention.asides and (found := self._all.exact(with_asides)):
            return found
        if self._has_makers:
            makers.spell_out(mention)
        peel_numbers(mention, self._is_name)
        mention.abbreviated = bool(_KP.search(mention.name))
        maker = makers.maker_in(mention) if self._has_makers else None
        asides = [aside for aside in mention.asides if not maker or aside != maker.typed]
        found, used = self._find(mention.name), None
        for aside in asides:
            text = f"{mention.name} {aside}"
            if narrowed := self._find(text, typos=False) or ([] if found else self._find(text)):
                found, used = narrowed, aside
                break
        if maker and any(m.card and m.card.kind is Kind.SQUAD for m in found):
            found = self._by_maker(mention, found, f"{mention.name} {used or ''}", maker, faction)
        else:
            found, asides = makers.first_makers(found), list(mention.asides)
        for aside in asides:
            if found and aside != used:
                self._draft.leave_out(f"({aside})")
        return found

    def _named_whole(self, mention: Mention) -> list[Meaning]:
        """A card's own name may look like a count."""
        found = self._all.exact(mention.typed)
        if mention.count is not None and self._all.exact(mention.name):
            return []
        if _SET_APART.search(mention.typed):
            return [each for each in found if each.is_spelled(mention.typed)]
        return found

    def _is_name(self, text: str) -> bool:
        found = self._find(text, typos=False)
        return (
            any(each.is_spelled(text) for each in found) if _SET_APART.search(text) else bool(found)
        )

    def _by_maker(
        self,
        mention: Mention,
        found: list[Meaning],
        name: str,
        maker: makers.Maker,
        faction: Faction | None,
    ) -> list[Meaning]:
        marked = [x for mark in maker.spellings for x in self._find(f"{name} {mark}", marked=True)]
        marked = list(dict.fromkeys(marked))
        if not maker.is_second:
            found = makers.first_makers(found)
            narrowed = [each for each in marked if each in found]
            return narrowed if narrowed and makers.are_one_squad(found) else found
        if not (marked and maker.sculpt):
            foxes = self._find(f"{name} {makers.FOX}.{maker.sculpt}")
            marked = list(dict.fromkeys([*filter(makers.is_second_makers, foxes), *marked]))
        if not marked and maker.sculpt:  # its only sculpt needs no number
            only = self._find(f"{name} Л", marked=True)
            marked = only if len(only) == 1 else []
        if marked and (not faction or set(marked) & set(fieldable([*marked, *found], faction))):
            return marked
        mention.doubtful = True  # the other maker's card is only the nearest that we have
        return found

    def _find(self, text: str, *, typos: bool = True, marked: bool = False) -> list[Meaning]:
        """As it is typed; failing that, with a glued "нов" or "стар" set apart."""
        # The 3 of “КП 3” is a count, not the end of “Fox.3”.
        is_count = re.search(r"\d", text) and not (marked or makers.names_a_fox(text))
        spellings = dict.fromkeys([text, _GLUED.sub(r" \1", text)])
        for mistyped in (False, True)[: typos + 1]:
            for spelling in spellings:
                found = self._with_infantry_spelled_out(spelling, mistyped)
                if found := [x for x in found if not (is_count and makers.is_second_makers(x))]:
                    return found
        return []

    def _with_infantry_spelled_out(self, text: str, typos: bool) -> list[Meaning]:
        """“КП” is either kind, and the army's faction then decides."""
        spellings = dict.fromkeys(_KP.sub(f" {kind} ", text) for kind in _INFANTRY)
        found = [m for spelling in spellings for m in self._all.find(spelling, typos=typos)]
        return list(dict.fromkeys(found)) or self._all.find(text, typos=typos)


def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, words_of(name)))


def fieldable(found: list[Meaning], faction: Faction) -> list[Meaning]:
    """Those that the army may field, if there are any."""
    return [m for m in found if not m.card or may_field(faction, m.card)] or found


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
    if (
        count is None
        and cost
        and re.search(r" 2\W*$", mention.name)
        and 2 * cost in [*bare, *mention.costs]
    ):
        count = 2  # “Хирдманы 2 - 200”: the price shows that the digit counts
    count = 1 if count is None else count

    def is_cost(number: int) -> bool:
        return number > _LARGEST_BARE_COUNT or (cost is not None and number in (cost, cost * count))

    return Numbers(
        count, [*mention.costs, *filter(is_cost, bare)], [n for n in bare if not is_cost(n)]
    )
