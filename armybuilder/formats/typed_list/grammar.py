"""Applies `grammar.toml`. Names are already found by then, so no rule can cut one."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from armybuilder.formats.typed_list.draft import Token
from armybuilder.formats.typed_list.lexicon import PHRASE, TOKEN

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
# With a letter for each kind, a text's tokens are a string that `re` can search.
_KINDS = [*PHRASE.groupindex, *TOKEN.groupindex, *_DATA["kinds"].split()]
_LETTERS = {kind: chr(0x100 + n) for n, kind in enumerate(_KINDS)}


def parsed(tokens: list[Token]) -> list[Token]:
    for outcome, *rule in _DATA["rules"]:
        for found in reversed(list(spans(tokens, *rule))):
            first, last = tokens[found][0], tokens[found][-1]
            if outcome.startswith("+"):
                for token in tokens[found]:
                    token.signs.add(outcome[1:])
            elif outcome == "drop":
                del tokens[found]
            elif outcome != "thousands":
                tokens[found] = [replace(first, kind=outcome, end=last.end)]
            elif re.fullmatch(r"[ ,]\d{3}\D*", first.line[first.end : last.end]):
                value = first.value * 1000 + last.value
                tokens[found] = [replace(first, kind="big", end=last.end, value=value)]
    return tokens


def spans(tokens: list[Token], rule: str, scope: str = ".+") -> Iterator[slice]:
    shape = "".join(_LETTERS[token.kind] for token in tokens)
    for area in _pattern(scope).finditer(shape):
        for found in _pattern(rule).finditer(shape, *area.span(area.re.groups)):
            yield slice(*found.span(found.re.groups))


def those(tokens: list[Token], kinds: str) -> list[Token]:
    """Of these kinds or classes; after a ^, of any others."""
    is_one = _pattern(f"[{kinds}]").match
    return [token for token in tokens if is_one(_LETTERS[token.kind])]


@cache
def _pattern(rule: str) -> re.Pattern[str]:
    def letters(word: re.Match[str]) -> str:
        text = "".join(_LETTERS[kind] for kind in _DATA["classes"].get(word[0], word[0]).split())
        is_in_a_set = rule.rfind("[", 0, word.start()) > rule.rfind("]", 0, word.start())
        return text if is_in_a_set else f"[{text}]"

    return re.compile("".join(re.sub("[a-z_]+", letters, rule).split()))
