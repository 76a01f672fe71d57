"""One piece of a list, taken apart into its name, count, costs and asides."""

import re
from collections.abc import Callable
from dataclasses import replace

from armybuilder.formats.typed_list.draft import Mention, rows_in, whole
from armybuilder.formats.typed_list.headings import POINTS

LONGEST = 300  # characters; anything longer is prose
LETTER = r"[^\W\d_]"
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LOADOUT = re.compile(r" ?\[(?:оснащение|equipment): ([^\]]*)\]", re.I)
_PERCENT = re.compile(r"[-−–]?\s*\d+\s*%")
_LEAD_IN = re.compile(r"^(?:(?:и|а|ещ[её]|плюс|также|беру|возьму|and|plus|also)\s+)+", re.I)
_COST = re.compile(
    rf"(?:\bпо\s+)?(?<!\d)\d+(?:[.,]\d+)?\s*{POINTS}|(?:=|\bпо)\s*\d+|\b\d+[.,]\d+|[#№]\s?\d+", re.I
)
_STATED = re.compile(rf"(?<![\d.,])(\d+)\s*{POINTS}|(?:=|\bпо)\s*(\d+)", re.I)
_COUNTS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?<!\d)(\d+)\s*(?:шт|штук[аи]?|отряд(?:а|ов)?|отр|взвода?|ед|pcs|squads?|units?)\b\.?"
        r"(?: of\b)?",
        r"^\s*(\d+)-(?:[её]?х|ух|т?и)\b",
        rf"^\s*(\d+)\s*(?:[×*]|[xх](?!{LETTER})|(?-i:[xх](?=[A-ZА-Я])))",
        rf"(?:[×*]|(?<!{LETTER})[xх])\s*(\d+)",
        # Not the x of Helix, T-Rex or Fox.
        r"(?<!(?-i:[a-z]{2}[ie]))(?<!\bre)(?<!\btre)(?<!\bfo)[xх](\d+)",
        r"(?<!\d)(\d+)\s*(?:×|[xх]\b)",
    )
]
_PRODUCT = re.compile(r"(?<![\w-])(\d{1,2})\s*[xх×*]\s*(\d{2,4})\W*$")  # count times cost
_NUMERALS = {
    word: count
    for count, words in enumerate(
        (
            "один одна one",
            "два две пара пару двое двух two",
            "три трое трех трёх three",
            "четыре четверо four",
            "пять five",
            "шесть six",
            "семь seven",
            "восемь eight",
            "девять nine",
            "десять ten",
        ),
        1,
    )
    for word in words.split()
}
_HEADCOUNT = re.compile(r"(?<!\d)(\d+)\s*(?:бо[ей]ц\w*|солдат\w*|чел\w*|troopers?|men)\b\.?", re.I)
_TROOPERS = re.compile(r"(?<=[(\[])(?:бойцы|troopers):?\s*(\d[\d, –-]*)", re.I)


def mention_of(piece: str) -> Mention:
    if loadout := _LOADOUT.search(piece):
        rest = mention_of(piece[: loadout.start()] + piece[loadout.end() :])
        return replace(rest, loadout=loadout[1])
    if len(piece) > LONGEST:
        return Mention(typed=piece[:LONGEST] + "…", name="")
    mention = Mention(typed=piece, name="")
    mention.costs = tuple(whole(cost[cost.lastindex or 0]) for cost in _STATED.finditer(piece))
    mention.priced_each = bool(re.search(r"\bпо\s*\d", piece, re.I))
    mention.unread = [percent.strip() for percent in _PERCENT.findall(piece)]
    text = _COST.sub(" ", _PERCENT.sub(" ", _with_digits(_LEAD_IN.sub("", piece))))
    if rows := _TROOPERS.search(text):
        mention.troopers, text = rows_in(rows[1]), _TROOPERS.sub(" ", text)
    elif heads := _HEADCOUNT.search(text):
        mention.troopers, text = rows_in(f"1-{heads[1]}"), _HEADCOUNT.sub(" ", text)
    # A sum in brackets, "(2x90)", is a cost.
    text = re.sub(r"[(\[]\s*(\d+\s*[xх×*]\s*\d+)\s*[)\]]", " ", text)
    if (product := _PRODUCT.search(text)) and _is_count_times_cost(product):
        text = f"{text[: product.start()]} ×{product[1]}"
        mention.costs, mention.priced_each = (*mention.costs, whole(product[2])), True
    if counted := next(filter(None, (pattern.search(text) for pattern in _COUNTS)), None):
        mention.count = whole(counted[1])
        text = f"{text[: counted.start()]} {text[counted.end() :]}"
    bracketed = [aside.strip() for aside in _BRACKETS.findall(text)]
    mention.asides = tuple(aside for aside in bracketed if re.search(LETTER, aside))
    mention.trailing = [whole(aside) for aside in bracketed if aside.isdecimal()]
    mention.unread += [f"({a})" for a in bracketed if re.fullmatch(r"[\d\W]*\d\W[\d\W]*", a)]
    mention.name = _BRACKETS.sub(" ", text).strip()
    return mention


def _with_digits(text: str) -> str:
    """“Пара спайдеров”, “раптор два”, “локуст - две штуки”."""
    numeral = "|".join(_NUMERALS)
    at_an_end = rf"^(?:{numeral})(?= )|(?<= )(?:{numeral})(?=(?: шт\w*| отряд\w*)?\W*$)"
    return re.sub(
        at_an_end, lambda word: str(_NUMERALS.get(word[0].lower(), word[0])), text, flags=re.I
    )


def _is_count_times_cost(product: re.Match[str]) -> bool:
    """True of "Raptor 2x60", but not of "Robotech 1 x10"."""
    return 1 < int(product[1]) < 10 < int(product[2])


def peel_numbers(mention: Mention, is_name: Callable[[str], bool]) -> None:
    """Takes bare numbers off both ends of the name, but leaves "Т 600" its own."""
    while not is_name(mention.name):
        if lead := re.match(r"\W*(\d+)", mention.name):
            mention.leading, mention.name = (
                [whole(lead[1]), *mention.leading],
                mention.name[lead.end() :],
            )
        elif tail := re.search(r"(?<!\d)(\d+)\W*$", mention.name):
            mention.trailing, mention.name = (
                [whole(tail[1]), *mention.trailing],
                mention.name[: tail.start()],
            )
        else:
            return
