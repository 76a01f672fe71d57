"""Finds the cards that a typed name may mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from armybuilder.formats.results import Candidate
from armybuilder.formats.typed_list import notation
from armybuilder.formats.typed_list.words import is_typo, roots_of, words_of
from rules.search import stem
from rules.statlist import Fit, Statlist

_LONGEST_RUN = 4  # words that may be run together or cut to their initials
_MOST_WORDS = 12
PLATES_NAMES = ("Брониты", "Бронитовые пластины", "Пластины", "Armorite plates", "Plates")

Places = frozenset[int]


@dataclass(frozen=True, eq=False)
class Meaning:
    card: Statlist | None  # None is armorite plates
    fit: Fit | None = None

    @property
    def candidate(self) -> Candidate:
        card = self.card
        if card is None:
            return Candidate(":plates", str(notation.PLATES))
        key = f"{card.ref}:{card.fits.index(self.fit)}" if self.fit else card.ref
        parts = (card.name, self.fit and self.fit.name, card.pack and card.badge)
        return Candidate(key, " · ".join(str(part) for part in parts if part))

    def is_spelled(self, text: str) -> bool:
        """To the letter, punctuation included."""
        names = (self.card.name.ru, self.card.name.en, *self.card.aliases) if self.card else ()
        return text.strip().casefold() in map(str.casefold, names)


@dataclass(frozen=True, eq=False)
class _Spelling:
    meaning: Meaning
    words: tuple[str, ...]
    core: int  # how many words come before a qualifier such as "(old)"


class Names:
    """Every spelling of some cards, indexed by word."""

    def __init__(self, cards: Iterable[Statlist], *, plates: bool) -> None:
        self._exact: dict[str, list[Meaning]] = defaultdict(list)
        self._forms: dict[str, list[tuple[_Spelling, Places]]] = defaultdict(list)
        self._initials: dict[str, list[tuple[_Spelling, Places]]] = defaultdict(list)
        self._seen: dict[tuple[str, bool], dict[_Spelling, list[Places]]] = {}
        for card in cards:
            names = [card.name.ru, card.name.en, *card.aliases]
            self._add(Meaning(card), names)
            for fit in card.fits[1:]:
                own = [fit.name.ru, fit.name.en]
                self._add(Meaning(card, fit), own + [f"{a} {b}" for a in names for b in own])
        if plates:
            self._add(Meaning(None), PLATES_NAMES)
        self._roots = {form: roots_of(form) for form in self._forms}

    def _add(self, meaning: Meaning, names: Iterable[str]) -> None:
        for name in dict.fromkeys(names):
            words = words_of(name)
            spelling = _Spelling(meaning, words, len(words_of(re.sub(r"\(.*", "", name))))
            self._exact["".join(words)].append(meaning)
            for run in _runs(len(words)):
                found = (spelling, frozenset(run))
                self._forms["".join(words[place] for place in run)].append(found)
                if len(run) > 1:
                    self._initials["".join(words[place][0] for place in run)].append(found)

    @property
    def meanings(self) -> list[Meaning]:
        return list(dict.fromkeys(meaning for found in self._exact.values() for meaning in found))

    def exact(self, text: str) -> list[Meaning]:
        key = "".join(words_of(text))
        return _distinct(self._exact.get(key, ())) if key else []

    def find(self, text: str, *, typos: bool = True) -> list[Meaning]:
        """The closest kind of match wins: exact, then shortened or inflected, then mistyped."""
        words = words_of(text)
        found = self.exact(text) or self._by_words(words, typos=False)
        return found or (self._by_words(words, typos=True) if typos else [])

    def _by_words(self, words: Sequence[str], *, typos: bool) -> list[Meaning]:
        if len(words) > _MOST_WORDS or len("".join(words)) < 3:
            return []
        options = [self._places(word, typos) for word in words]
        entire, partial = [], []
        for spelling in options[0]:
            if words[0].isdecimal() and not spelling.words[0].isdecimal():
                continue  # “2 хирдмана” is a count, though “Хирдманы 2” is a card
            covered = _cover([option.get(spelling, []) for option in options])
            if len(covered) == len(spelling.words):
                entire.append(spelling)
            elif covered and min(covered) < spelling.core and self._telling(words):
                partial.append(spelling)
        # “Шинджу” is a form of one whole name, and letter for letter a word of another.
        literal = [each for each in partial if set(words) <= set(each.words)]
        if entire and not any(set(words) <= set(each.words) for each in entire):
            entire += literal
        return _distinct(each.meaning for each in entire or partial)

    def _telling(self, words: Sequence[str]) -> bool:
        """Whether the words are enough to stand for a longer name."""
        return len("".join(words)) > 3 or words[0] in self._forms or words[0] in self._initials

    def _places(self, word: str, typos: bool) -> dict[_Spelling, list[Places]]:
        if (word, typos) not in self._seen:
            root, hits = stem(word), list(self._initials.get(word, ()))
            roots = roots_of(word)
            for form, found in self._forms.items():
                if not roots.isdisjoint(self._roots[form]):
                    hits += found
                elif len(word) > 2 and word.isalpha() and form.startswith(word):
                    hits += [hit for hit in found if len(hit[1]) == 1]
                elif typos and (is_typo(word, form) or is_typo(root, form)):
                    hits += found
            places = self._seen[word, typos] = {}
            for spelling, run in hits:
                places.setdefault(spelling, []).append(run)
        return self._seen[word, typos]


def _runs(length: int) -> Iterator[range]:
    for start in range(length):
        for stop in range(start + 1, min(start + _LONGEST_RUN, length) + 1):
            yield range(start, stop)


def _cover(options: Sequence[Sequence[Places]]) -> Places:
    """The words of a name that the typed words stand for; none if a typed word is left over."""
    covered: Places = frozenset()
    for runs in sorted(options, key=len):
        run = next((run for run in sorted(runs, key=len) if not run & covered), None)
        if run is None:
            return frozenset()
        covered |= run
    return covered


def _distinct(meanings: Iterable[Meaning]) -> list[Meaning]:
    """Words that suit a card as it stands do not ask for one of its fits."""
    found = list(dict.fromkeys(meanings))
    plain = {meaning.card.ref for meaning in found if meaning.card and not meaning.fit}
    return [m for m in found if not (m.card and m.fit and m.card.ref in plain)]
