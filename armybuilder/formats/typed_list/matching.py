"""An index of names, which finds them however they are inflected, shortened or mistyped."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from rules.search import stem
from rules.text import fold

_LONGEST_RUN = 4  # words that may be run together or cut to their initials
_LOOK_ALIKES = str.maketrans("abcehkmoptxyэ", "авсенкмортхуе")
_MARK = re.compile(r"\([ЛТLT]\d?\)|Fox\.\d")
_GLUED = re.compile(r"(\w{3,}?)(кп|(?:нов|стар)(?:ы[ей]|ая)?)")  # “ТяжелаяКП”
SECOND_MAKER = "#"  # as a typed word, any of his marks

Named = TypeVar("Named")
Match = IntEnum("Match", "EXACT ENTIRE PARTIAL MISTYPED MISTYPED_PART NONE")


class _Spelling(NamedTuple):
    words: tuple[str, ...]
    core: int  # how many words come before a qualifier such as "(old)"


def mark_word(typed: str) -> str:
    """A maker's mark as one word of a name: “(Л1)” is "#л1", and “фокс 2” is "#f2"."""
    first, digit = typed.strip("(").lower()[0], re.sub(r"\D", "", typed)
    return "#т" if first in "тt" else f"#{'f' if digit and first in 'fф' else 'л'}{digit}"


class Names(Generic[Named]):
    def __init__(self, names: Iterable[tuple[Named, str]]) -> None:
        self._named: dict[_Spelling, list[Named]] = defaultdict(list)
        self._forms: dict[str, list[tuple[_Spelling, range]]] = defaultdict(list)
        self._short: dict[str, list[tuple[_Spelling, range]]] = defaultdict(list)
        self._roots: dict[str, list[str]] = defaultdict(list)
        self._seen: dict[tuple[str, bool], dict[_Spelling, list[range]]] = {}
        for named, name in names:
            words = (*_words_of(_MARK.sub("", name)), *map(mark_word, _MARK.findall(name)))
            self._named[_Spelling(words, len(_words_of(name.partition("(")[0])))].append(named)
        for spelling in self._named:
            for start in range(size := len(spelling.words)):
                for stop in range(start + 1, min(start + _LONGEST_RUN, size) + 1):
                    run = spelling.words[start:stop]
                    self._forms["".join(run)].append(found := (spelling, range(start, stop)))
                    for short in _shortened(run):
                        self._short[short].append(found)
        self._spelled = [form for form in self._forms if form.isalpha()]
        for form in self._forms:
            for root in _roots_of(form):
                self._roots[root].append(form)

    def words_in(self, text: str) -> tuple[str, ...]:
        glued = (
            (word, not self._knows(word) and _GLUED.fullmatch(word)) for word in _words_of(text)
        )
        return tuple(
            part for word, parts in glued for part in (parts.groups() if parts else [word])
        )

    def has_form(self, word: str) -> bool:
        return word in self._forms

    def has_word(self, text: str) -> bool:
        return all(word == "кп" or self._knows(word) for word in self.words_in(text))

    def _knows(self, word: str) -> bool:
        return any(root in self._roots for root in _roots_of(word))

    def find(
        self, words: Sequence[str], among: Callable[[Named], bool] = bool
    ) -> tuple[Match, list[Named]]:
        """The closest kind of match, and all that it finds."""
        found: list[tuple[Match, Named]] = []
        at = words.index("кп") if "кп" in words else None  # the faction decides which kind it is
        for kind in ("клон", "кибер")[: 1 if at is None else 2]:
            spelled = words if at is None else (*words[:at], kind, "пехота", *words[at + 1 :])
            found += self._closest(spelled, among, False) or self._closest(spelled, among, True)
        closest = min((match for match, _named in found), default=Match.NONE)
        return closest, list(dict.fromkeys(x for m, x in found if m <= max(closest, Match.PARTIAL)))

    def _closest(
        self, words: Sequence[str], among: Callable[[Named], bool], typos: bool
    ) -> list[tuple[Match, Named]]:
        matches = self._matches(words, typos) if len("".join(words)) > 2 else ()
        found = [
            (m, set(words) <= {*s.words}, x) for m, s in matches for x in self._named[s] if among(x)
        ]
        closest = min((match for match, *_rest in found), default=Match.NONE)
        # “Шинджу” is a form of one whole name, and letter for letter a word of another.
        rivals = all(m > closest is Match.ENTIRE for m, is_literal, _x in found if is_literal)
        return [(m, x) for m, is_literal, x in found if m is closest or (rivals and is_literal)]

    def _matches(self, words: Sequence[str], typos: bool) -> Iterator[tuple[Match, _Spelling]]:
        options = [self._places(word, typos) for word in words]
        for spelling in options[0]:
            covered = _cover([option.get(spelling, []) for option in options])
            if "".join(words) == "".join(spelling.words):
                yield Match.EXACT, spelling
            elif words[0].isdecimal() and not spelling.words[0].isdecimal():
                continue  # “2 хирдмана” is a count, though “Хирдманы 2” is a card
            elif len(covered) == len(spelling.words):
                yield Match.MISTYPED if typos else Match.ENTIRE, spelling
            elif covered and min(covered) < spelling.core:
                yield Match.MISTYPED_PART if typos else Match.PARTIAL, spelling

    def _places(self, word: str, typos: bool) -> dict[_Spelling, list[range]]:
        if (word, typos) not in self._seen:
            forms = [form for root in _roots_of(word) for form in self._roots.get(root, ())]
            forms += [*self._near(word), *self._near(stem(word))] if typos else []
            if typos and (fond := re.fullmatch("(.{5,}?)ч?ик[а-я]{0,2}", word)):  # “рапторчик”
                forms += self._roots.get(stem(fond[1]), [])
            hits = [*self._short.get(word, ()), *(x for form in forms for x in self._forms[form])]
            hits += self._short.get(stem(word), []) if typos and len(stem(word)) > 3 else []
            places = self._seen[word, typos] = defaultdict(list)
            for spelling, run in hits:
                places[spelling].append(run)
        return self._seen[word, typos]

    def _near(self, word: str) -> list[str]:
        """Short words get no slack: one letter turns them into other words."""
        from rapidfuzz import distance, process  # on first use, as it would slow every start

        scorer = distance.OSA.distance
        found = process.extract(word, self._spelled, scorer=scorer, score_cutoff=2, limit=None)
        return [form for form, slips, _n in found if slips <= max(len(word), len(form)) // 5]


def _words_of(text: str) -> list[str]:
    """In one alphabet where the letters look alike. "Т600" is two words, as is "киберпехота"."""
    text = re.sub("(?<=кибер)(?=пехот)", " ", fold(text).translate(_LOOK_ALIKES))
    return re.findall(r"\d+|[^\d ]+", text)


def _roots_of(word: str) -> list[str]:
    """Its stem, and those that “фелицианский” and “ополченцы” share with their kin."""
    found = re.fullmatch("(.{4,})(?:ск[а-я]{2,3}|(?<=н)ц[а-я]{1,3})", word)
    bases = (found[1], re.sub("(?<=...)ан$|й$", "", found[1])) if found else ()
    return list(dict.fromkeys(map(stem, (word, *bases))))


def _shortened(run: Sequence[str]) -> list[str]:
    """The initials of several words, or the beginnings of one."""
    if len(run) > 1:
        return ["".join(word[0] for word in run)]
    if run[0].startswith(("#л", "#f")):
        return [SECOND_MAKER]
    return [run[0][:n] for n in range(3, len(run[0]))] if run[0].isalpha() else []


def _cover(options: Sequence[Sequence[range]]) -> set[int]:
    """The words of a name that the typed words stand for; none if a typed word is left over."""
    covered = set[int]()
    for runs in sorted(options, key=len):
        if not (free := [run for run in runs if covered.isdisjoint(run)]):
            return set()
        covered |= set(sorted(free, key=len)[0])
    return covered
