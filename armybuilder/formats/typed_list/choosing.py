"""Which cards a name may mean."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import Candidate
from armybuilder.formats.standing import Versions, is_replaced, versions_of_bundled
from armybuilder.formats.typed_list import notation
from armybuilder.formats.typed_list.draft import Mention
from armybuilder.formats.typed_list.matching import SECOND_MAKER, Match, Names, mark_word
from rules.army import may_field
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.price_only import price_only_card
from rules.statlist import Faction, Fit, Statlist
from rules.text import Name

PLATES_NAMES = ("Брониты", "Бронитовые пластины", "Пластины", "Armorite plates", "Plates")
# Signs that together make us ask whether a name is meant at all.
_DOUBTS = ({"doubtful"}, {"common"}, {"slight", "beside_strange"}, {"guessed", "beside_talk"})


@dataclass(frozen=True, eq=False)
class Meaning:
    card: Statlist | None = None  # with no faction either, armorite plates
    fit: Fit | None = None
    faction: Faction | None = None
    is_probable: bool = False  # no record has this name for that card

    @property
    def candidate(self) -> Candidate:
        if (card := self.card) is None:
            return Candidate(":plates", str(notation.PLATES))
        key = f"{card.ref}:{card.fits.index(self.fit)}" if self.fit else card.ref
        parts = (card.name, self.fit and self.fit.name, card.pack and card.badge)
        return Candidate(key, " · ".join(str(part) for part in parts if part))

    @property
    def is_second_makers(self) -> bool:
        """Two makers cast figures of one squad. Players mark their cards (Т) and (Л)."""
        return self.card is not None and any(x in self.card.name.en for x in (" Fox.", " (L"))

    def is_in(self, edition: Edition) -> bool:
        is_plates = not (self.card or self.faction)
        return self.card.edition == edition.key if self.card else is_plates and edition.has_plates


@dataclass(frozen=True)
class Choice:
    meanings: list[Meaning]
    doubt: str = ""  # why even a single one must be confirmed
    unused: Sequence[str] = ()  # of its asides and mark
    is_whole: bool = False  # every word of the card's name was typed


class Catalogue:
    """The names of every edition at once, as a list seldom says which it means."""

    def __init__(
        self, own_cards: Sequence[Statlist], set_aside: Container[UUID | None] = ()
    ) -> None:
        own = {card.faction.id: card.faction for card in own_cards if card.faction}
        self.sides, plates = list((bundle().factions | own).values()), Meaning()
        cards = [*(card for key in EDITIONS for card in bundle().cards(key)), *own_cards]
        names = [*(x for c in cards for x in _spellings(c)), *((plates, x) for x in PLATES_NAMES)]
        units = list(dict.fromkeys(each for each, _name in names if not each.is_probable))
        self.units = {key: [x for x in units if x.is_in(each)] for key, each in EDITIONS.items()}
        versions = versions_of_bundled(own_cards, set_aside)
        self._stand_ins = _stand_ins((each for each, _name in names), versions)
        names += [(Meaning(faction=x), name) for x in self.sides for name in (x.name.ru, x.name.en)]
        self.names = Names(names)

    def is_unit(self, text: str) -> bool:
        return self.names.find(self.names.words_in(text), lambda x: not x.faction)[0] is Match.EXACT

    def faction(self, text: str) -> Faction | None:
        found = self.names.find(self.names.words_in(text), lambda x: bool(x.faction))[1]
        sides = list(dict.fromkeys(each.faction for each in found if each.faction))
        sides = [each for each in sides if "/" in each.id] or sides  # the player's namesake
        return sides[0] if len(sides) == 1 else None

    def choice(self, mention: Mention, name: str, edition: Edition, side: Faction | None) -> Choice:
        def find(*words: str) -> tuple[Match, list[Meaning]]:
            match, found = self.names.find(words, lambda each: each.is_in(edition))
            if "ours" in mention.signs:  # we would have marked a player's card
                found = [each for each in found if not (each.card and each.card.pack)] or found
            else:
                found = list(dict.fromkeys(x for y in found for x in self._stand_ins.get(y, [y])))
            plain = {each.card for each in found if not each.fit}  # these ask for no fit
            found = [each for each in found if not (each.fit and each.card in plain)]
            return match, _fieldable(found, side) or found

        if mention.is_own:
            return Choice(self._own(mention, edition))
        words, unused, doubt = self.names.words_in(name), [], ""
        for aside in mention.asides:
            if find(*words, *(more := self.names.words_in(aside)))[0] <= Match.PARTIAL:
                words += more
            else:
                unused.append(f"({aside})")
        match, found = find(*words)
        found = [each for each in found if not each.is_second_makers] or found
        squads = {x.card.name.en.split(" (")[0] for x in found if x.card and x.card.size}
        mark = mention.maker and mark_word(mention.maker)
        if mark and not (squads and any(x.is_second_makers for x in self.units[edition.key])):
            unused.append(f"({mention.maker})")
        elif mark and (mark != "#т" or len(squads) == 1):
            marks = [mark, SECOND_MAKER] if mark in ("#л", "#л1") else [mark]  # or his only sculpt
            tried = [find(*words, each) for each in marks]
            marked = [
                (m, x) for m, x in tried if _fieldable(x, side if _fieldable(found, side) else None)
            ]
            match, found = marked[0] if marked else (match, found)
            doubt = "" if marked or mark == "#т" else _("We have no such card by that maker.")
        if any(signs <= mention.signs for signs in _DOUBTS):
            doubt = _("The text leaves a doubt. Is this unit in the army?")
        if found and all(each.is_probable for each in found):
            doubt = _("Probably %s, though we judge by its price alone.") % found[0].candidate.label
        return Choice(_one_sculpt(found), doubt, unused, match <= Match.ENTIRE)

    def _own(self, mention: Mention, edition: Edition) -> list[Meaning]:
        """A copy of the pack has other marks, and a bundled namesake will not do."""
        own = {x.card: x for x in self.units[edition.key] if x.card and x.card.pack and not x.fit}
        found = [x for card, x in own.items() if notation.mark(card.ref) == mention.mark] or [
            meaning
            for card, meaning in own.items()
            if mention.name in map(notation.one_line, (card.name.ru, card.name.en))
            and mention.unrecorded in (None, card.figures)
        ]
        if unit := mention.unrecorded:
            card = price_only_card(edition.key, Name(mention.name, mention.name), unit)
            return found[:1] or [Meaning(card)]
        return found


def _stand_ins(meanings: Iterable[Meaning], versions: Versions) -> dict[Meaning, list[Meaning]]:
    """What each name of a replaced card means instead, whatever its versions are called."""
    meanings = list(meanings) if versions else []
    own = {
        (x.card.edition, x.card.ref, x.fit and x.fit.name): x
        for x in meanings
        if x.card and x.card.replaces and not x.is_probable
    }
    found = {}
    for each in meanings:
        if (card := each.card) and is_replaced(card, versions):
            stand_ins = []
            for version in versions[card.edition, card.id]:
                same = own.get((card.edition, version.ref, each.fit and each.fit.name))
                # A fit that the version lacks leaves both, so that the player is asked.
                stand_ins += [same] if same else [own[card.edition, version.ref, None], each]
            found[each] = [
                replace(x, is_probable=True) if each.is_probable else x for x in stand_ins
            ]
    return found


def _fieldable(found: list[Meaning], side: Faction | None) -> list[Meaning]:
    return [each for each in found if not (side and each.card) or may_field(side, each.card)]


def _one_sculpt(found: list[Meaning]) -> list[Meaning]:
    """Our cards that differ only in their models need no question."""
    alike = {(x.card.figures, x.card.faction) if x.card and not x.card.pack else x for x in found}
    return found[:1] if len(alike) == 1 and not any(each.fit for each in found) else found


def _spellings(card: Statlist) -> Iterator[tuple[Meaning, str]]:
    names, plain = (card.name.ru, card.name.en, *card.aliases), Meaning(card)
    yield from ((plain, name) for name in names)
    yield from ((Meaning(card, is_probable=True), name) for name in card.probable_names)
    for fit in card.fits[1:]:
        own, fitted = (fit.name.ru, fit.name.en), Meaning(card, fit)
        yield from ((fitted, name) for name in (*own, *(f"{a} {b}" for a in names for b in own)))
