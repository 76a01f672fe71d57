"""Lines about the army as a whole: its name, faction, edition, budget, discount and total."""

import re
from collections.abc import Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.typed_list.draft import Draft, whole, within
from armybuilder.formats.typed_list.notation import unquoted
from armybuilder.formats.typed_list.words import is_typo, words_of
from rules import limits
from rules.editions import EDITIONS
from rules.search import stem
from rules.statlist import Faction

POINTS = r"(?:очк\w*|оч|о|балл\w*|рейтинг\w*|points?|pts?|rating)\b\.?"
_NUMBER = r"\d+(?:[.,]\d+)?"
_NAME = re.compile(r"(?:название|name): ?(.+)", re.I)
_TOTAL = re.compile(
    r"\W*(?P<word>итого?|всего|сумма|остаток|total|sum)\b"
    rf"(?:[^\w,;]|\d|,(?=\d)|{POINTS}|из\b|of\b|армии|на\b)*",
    re.I,
)
_THOUSANDS = re.compile(r"(?<![\d.,])(\d{1,2})[ ,](\d{3})(?!\d)")
_OUT_OF = re.compile(rf"(?:/|\bиз\b|\bof\b)\s*({_NUMBER})", re.I)
_FILLER = re.compile(
    rf"(?<![^\W\d])(?:{POINTS}|(?:арми[яи]|ростер|список|фракция|редакци[яи]|правила|бюджет|лимит"
    r"|бронепехота|беру|возьму|играю|на|за|army|roster|list|faction|edition|rules|budget|limit|bronepekhota|for)\b)",
    re.I,
)
_PERCENT = r"(?:%|процент\w*|percent)"
_NO_DISCOUNT = re.compile(r"без\s+скид\w+(?:\s+на\s+технику)?|no\s+(?:vehicle\s+)?discount", re.I)
_VEHICLES = r"на\s+(?:всю\s+)?(?:технику|машины)"
_DISCOUNTS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:\bсо\s+)?скидк\w*(?:\s+{_VEHICLES})?[\s:—–−-]*({_NUMBER})(?:\s*{_PERCENT})?(?:\s+{_VEHICLES})?",
        rf"[—–−-]?\b({_NUMBER})\s*{_PERCENT}\s*(?:скидк\w*(?:\s+{_VEHICLES})?|{_VEHICLES})",
        rf"\bтехника[\s:]*[—–−-]\s*({_NUMBER})\s*{_PERCENT}",
        rf"(?:vehicle\s+)?discount[\s:]*({_NUMBER})(?:\s*{_PERCENT})?(?:\s+on\s+vehicles)?",
        rf"\b({_NUMBER})\s*{_PERCENT}\s*(?:off\s+vehicles|vehicle\s+discount)",
    )
]
_SECTIONS = re.compile(
    r"(?:\W|пехота|отряды?|техника|машины|орудия|артиллерия|юнит|название|кол-во|количество|цена"
    r"|стоимость|очки|сумма|infantry|squads|vehicles|guns|units?|name|qty|count|cost|points|total)+",
    re.I,
)


def faction_named(text: str, factions: Sequence[Faction]) -> Faction | None:
    """The one faction that these words name, wholly or in part."""
    typed = words_of(text)
    names = [(f, words_of(name)) for f in factions for name in (f.name.ru, f.name.en)]
    exact = {faction for faction, name in names if name == typed}
    found = exact or {f for f, name in names if typed and all(_among(w, name) for w in typed)}
    found = {faction for faction in exact if "/" in faction.id} or found  # the player's namesake
    return found.pop() if len(found) == 1 else None


def _among(typed: str, name: Sequence[str]) -> bool:
    return any(stem(typed) == stem(word) or is_typo(typed, word) for word in name)


def take_name(line: str, draft: Draft) -> bool:
    if named := _NAME.fullmatch(line):
        draft.name = within(unquoted(named[1]), limits.NAME)
    return bool(named)


def without_discount(line: str, draft: Draft) -> str:
    """Notes the vehicle discount, and gives the rest of the line."""
    if _NO_DISCOUNT.search(line):
        draft.vehicle_discount = 0
        return _NO_DISCOUNT.sub(" ", line).strip()
    found = next(filter(None, (pattern.search(line) for pattern in _DISCOUNTS)), None)
    if not found or re.match(r"\s*(на|on)\b", line[found.end() :], re.I):  # on something else
        return line
    if not found[1].isdecimal() or whole(found[1]) > limits.DISCOUNT:
        message = _("Enter a whole number from 0 to %d.") % limits.DISCOUNT
        raise Unreadable(message, [_("Vehicle discount")])
    draft.vehicle_discount = whole(found[1])
    return re.sub(r"[(\[]\s*[)\]]", "", f"{line[: found.start()]} {line[found.end() :]}").strip()


def take_heading(text: str, draft: Draft, factions: Sequence[Faction]) -> bool:
    """Notes what the text says of the army. False if it may name a unit instead."""
    if len(text) > limits.NAME:
        return False
    typed, text = text, _THOUSANDS.sub(r"\1\2", text)
    for edition in EDITIONS.values():
        for nickname in edition.nicknames:
            spelled = nickname.replace("ё", "[её]").replace(" ", "[ _-]?")
            text = re.sub(rf"\b{spelled}\b", f" {edition.key} ", text, flags=re.I)
    if summed := _TOTAL.fullmatch(text):
        if summed["word"].lower() != "остаток" and (total := re.search(_NUMBER, text)):
            draft.total = Decimal(total[0].replace(",", "."))
        if budget := _OUT_OF.search(text):
            draft.budget = Decimal(budget[1].replace(",", "."))
        return True
    if _SECTIONS.fullmatch(text):
        return True
    rest = re.sub(_NUMBER, " ", _FILLER.sub(" ", text))
    if words_of(rest):
        if not (faction := faction_named(rest, factions)):
            return False
        if draft.mentions and (draft.faction or faction.for_hire):
            if re.search(r"\d", text):
                draft.leave_out(typed)
            return True  # the heading of a section, such as the hired units
        draft.faction = faction
    says_so = words_of(rest) or re.search(r"бюджет|лимит|budget|limit|\bна\b", text, re.I)
    _take_numbers(text, draft, is_budget=bool(says_so) or not draft.mentions)
    return True


def _take_numbers(text: str, draft: Draft, *, is_budget: bool) -> None:
    """Below the units, a lone number is their total."""
    amounts = []
    for figure, points in re.findall(rf"({_NUMBER})\s*({POINTS})?", text, re.I):
        if figure in EDITIONS and not points:
            draft.edition = figure
        else:
            amounts.append(Decimal(figure.replace(",", ".")))
    if len(amounts) == 2 and _OUT_OF.search(text):
        draft.total, draft.budget = amounts
    elif len(amounts) > 1 or (amounts and is_budget and draft.budget not in (None, amounts[0])):
        draft.leave_out(text.strip())
    elif amounts and is_budget:
        draft.budget = amounts[0]
    elif amounts:
        draft.total = amounts[0]
