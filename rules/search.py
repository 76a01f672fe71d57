"""Finding a name by the words that a player types."""

import re
from collections.abc import Sequence

from rules.text import fold

_ENDING = re.compile(
    r"(?<=...)(?:[ая]ми|[оеы]го|[оеы]му|[ыи]ми|[ое]в|[аеиоуыюя]{1,2}[ймх]?|[ьйs])$"
)


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def finds(query: str, spellings: Sequence[str]) -> bool:
    """Whether each word, whatever its ending, is in a spelling or abbreviates a part of one."""
    # Without spaces, so that "trex" and "t rex" both find T-Rex.
    haystack = " ".join(fold(text).replace(" ", "") for text in spellings)
    return all(
        stem(word) in haystack or word in _initials(spellings) for word in fold(query).split()
    )


def _initials(spellings: Sequence[str]) -> set[str]:
    """Players write “кп” for “клон-пехота”."""
    compounds = (word for text in spellings for word in text.split() if "-" in word)
    return {"".join(part[0] for part in fold(word).split()) for word in compounds}
