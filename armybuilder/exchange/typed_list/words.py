"""The forms in which typed words are compared."""

import re

from rapidfuzz.distance import OSA

from rules.text import fold

_LOOK_ALIKES = str.maketrans("abcehkmoptxyэ", "авсенкмортхуе")


def words_of(text: str) -> tuple[str, ...]:
    """In one alphabet where the letters look alike, and with "Т600" as two words."""
    return tuple(re.findall(r"\d+|[^\d ]+", fold(text).translate(_LOOK_ALIKES)))


def is_typo(typed: str, word: str) -> bool:
    """Short words get no slack: one letter turns them into other words."""
    length = max(len(typed), len(word))
    slack = 2 if length >= 10 else 1 if length >= 5 else 0
    return word.isalpha() and OSA.distance(typed, word, score_cutoff=slack) <= slack
