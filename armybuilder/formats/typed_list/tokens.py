"""Cuts a line into tokens: first its names, wherever they stand, then what lies between them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from armybuilder.formats.typed_list.choosing import Meaning
from armybuilder.formats.typed_list.draft import Token
from armybuilder.formats.typed_list.lexicon import EVERYDAY, NUMERALS, PHRASE, TOKEN, pattern
from armybuilder.formats.typed_list.matching import Match, Names

LARGEST_BARE_COUNT = 12  # "Raptor 2" is a count, "Raptor 140" a cost
COUNTING = {"times", "multiple", "pieces", "squads"}
_LONGEST_NAME = 12  # words
# The x of “x2” or “2x” is no word, unlike that of “Отряд Х”.
_WORD = pattern(r"(?!(?-i:[XХ]\d|[xх] ?\d|(?<=\d[ -])[xх]\b)|(?<=\d)[xх]\b)$letter+|\d+")
_WITHIN_A_NAME = pattern(r"[ .«»\"“”'’]*(?:[-‐‑–][«\"]?)?")
_ADJECTIVE, _COMMON = pattern("$adjective"), pattern("$common")
_JOINING, _PROSE = pattern("$joining"), pattern("$prose")
_COUNTED = pattern(r"(?:[аяыи]|[ое]в|ей|[ыи]х|s)$")  # as after a numeral: “раптора”
_SUFFIX = pattern(r"-$letter|(?-i: [А-ЯA-Z]\b)")  # “Локуст-К”


def tokens_of(line: str, names: Names[Meaning]) -> list[Token]:
    found = [Token(str(x.lastgroup), line, *x.span()) for x in PHRASE.finditer(line)]
    line += "\n"  # so that only a gap before a name or phrase ends abruptly
    found += [name for gap in _gaps(found, line) for name in _names(line, *gap, names)]
    for start, end in _gaps(found, line):
        found += (_token(x, line, start, names) for x in TOKEN.finditer(line[start:end]))
    found.sort(key=lambda token: token.start)
    for name, word in pairwise(found):
        if word.kind != "maker" and not word.signs & COUNTING and _SUFFIX.match(line, name.end):
            name.signs |= set() if word.kind in ("unit", "plus") else {"doubtful"}
    return found


def _gaps(tokens: Sequence[Token], line: str) -> list[tuple[int, int]]:
    edges = sorted([0, *(edge for token in tokens for edge in (token.start, token.end)), len(line)])
    return list(zip(edges[::2], edges[1::2], strict=True))


def _token(match: re.Match[str], line: str, offset: int, names: Names[Meaning]) -> Token:
    token = Token(str(match.lastgroup), line, offset + match.start(), offset + match.end())
    if token.kind == "word" and _ADJECTIVE.fullmatch(token.text):
        token.kind = "epithet" if names.has_word(token.text) else "adjective"
    elif token.kind == "word" and _PROSE.fullmatch(token.text):
        token.kind = "prose"
    elif token.kind == "word":
        token.signs.add("common")  # if it is a word of a name after all
    elif figure := match["value"]:
        # Any number too long to convert is past every limit anyway.
        spelled = (n for word, n in NUMERALS.items() if re.fullmatch(word, figure, re.I))
        token.value = Decimal(
            figure.replace(",", ".")[:12] if figure[0].isdigit() else next(spelled)
        )
        if match["thousands"]:
            token.value = Decimal(int(token.value * 1000))
        token.signs = {sign for sign, found in match.groupdict().items() if found}
        size = (
            "small" if token.value <= LARGEST_BARE_COUNT else "big" if token.value > 99 else "mid"
        )
        kinds = {"heads": "men", "of": "out_of"} | dict.fromkeys(COUNTING, "count")
        token.kind = next((kind for sign, kind in kinds.items() if sign in token.signs), size)
    return token


def _names(line: str, start: int, end: int, names: Names[Meaning]) -> list[Token]:
    """Of all ways to find names here, the one that explains the most words with the fewest."""
    words = list(_words(line, start, end, names))
    best: list[tuple[tuple[int, ...], list[Token]]] = [((0, 0, 0, 0), [])]
    for stop in range(1, len(words) + 1):
        options = [best[-1]]
        for first in reversed(range(max(stop - _LONGEST_NAME, 0), stop)):
            run = words[first:stop]
            match, found = names.find(names.words_in(line[run[0].start : run[-1].end]))
            if found and (name := _name(run, match, found, names)):
                explained = sum(not _JOINING.fullmatch(word.text) for word in run) or 1
                whole = explained * ("whole" in name.signs)
                gains = zip(best[first][0], (explained, -1, whole, len(run)), strict=True)
                options.append((tuple(map(sum, gains)), [*best[first][1], name]))
            is_joined = _WITHIN_A_NAME.fullmatch(line, words[first - 1].end, words[first].start)
            if not is_joined or (len(run) > 1 and not found):
                break
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _words(line: str, start: int, end: int, names: Names[Meaning]) -> Iterator[Token]:
    """With the letter of “2xRaptor”, “Рапторх2” or “ТрибунаторыЛ” taken off."""
    for found in _WORD.finditer(line, start, end):
        word, (left, right) = found[0], found.span()
        if not names.has_word(word):
            left += word[0] in "xх" and (word[1:2].isupper() or names.has_word(word[1:]))
            is_times = word[-1] in "xх" and line[right : right + 1].isdecimal()
            right -= is_times or (
                len(word) > 3 and word[-1] in "лтЛТ" and names.has_word(word[:-1])
            )
        if left < right:
            yield Token("word", line, left, right)


def _name(
    run: list[Token], match: Match, found: list[Meaning], names: Names[Meaning]
) -> Token | None:
    name, last = Token("unit", run[0].line, run[0].start, run[-1].end), run[-1].text
    words = names.words_in(name.text)
    is_cut_short = len(run) == 1 and not names.has_word(name.text)
    if match <= Match.ENTIRE and not is_cut_short:
        name.signs.add("whole")
    elif not found or re.search(r"\d", name.text) or all(EVERYDAY.fullmatch(x.text) for x in run):
        return None
    elif len(words) == 1:
        is_common = _COMMON.fullmatch(last) or _ADJECTIVE.fullmatch(last)
        if is_common or (match is Match.MISTYPED_PART and len(last) < 7):
            return None
        name.signs.add("guessed" if is_cut_short else "slight")
        if is_cut_short and match is Match.PARTIAL and len(last) < 4:
            name.signs.add("doubtful")  # “inf”
    if re.fullmatch(r"\d", last) and run[1:] and _name(run[:-1], *names.find(words[:-1]), names):
        return None  # the sums will tell whether “Хирдманы 2” is a card or a count
    if _COUNTED.search(run[0].text) and not names.has_form(words[0]):
        name.signs.add("counted")
    if re.match(r"[ -]?\d(?![\d.,]\d|\d)", name.line[name.end :]):
        name.signs.add("before_digit")
    name.kind = "faction" if any(each.faction for each in found) else "unit"
    return name
