"""The forms in which typed words are compared."""

import re

from rules.search import stem
from rules.text import fold

_LOOK_ALIKES = str.maketrans("abcehkmoptxyэ", "авсенкмортхуе")
_ADJECTIVE = re.compile("(.{4,})ск[а-я]{2,3}")


def words_of(text: str) -> tuple[str, ...]:
    """In one alphabet where the letters look alike. "Т600" is two words, as is "киберпехота"."""
    text = re.sub("(?<=кибер)(?=пехот)", " ", fold(text).translate(_LOOK_ALIKES))
    return tuple(re.findall(r"\d+|[^\d ]+", text))


def roots_of(word: str) -> set[str]:
    """Its stem and, if it is an adjective such as "фелицианский", the stems of its planet."""
    found = _ADJECTIVE.fullmatch(word)
    bases = (found[1], re.sub("(?<=...)ан$|й$", "", found[1])) if found else ()
    return {stem(word), *map(stem, bases)}


def is_typo(typed: str, word: str) -> bool:
    """Short words get no slack: one letter turns them into other words."""
    from rapidfuzz.distance import OSA  # on first use, as it would slow every start

    length = max(len(typed), len(word))
    slack = 2 if length >= 10 else 1 if length >= 5 else 0
    return word.isalpha() and OSA.distance(typed, word, score_cutoff=slack) <= slack
