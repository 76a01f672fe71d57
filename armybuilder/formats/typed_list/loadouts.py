"""A vehicle's mounted items in words, and back."""

import re

from armybuilder.formats.typed_list.notation import one_line
from rules.statlist import Statlist
from rules.text import DASH, Name


def _boxes(card: Statlist) -> dict[Name, list[int]]:
    boxes: dict[Name, list[int]] = {}
    for number, item in enumerate(card.arsenal, 1):
        boxes.setdefault(item.name, []).append(number)
    return boxes


def write(card: Statlist, mounted: tuple[int, ...]) -> str:
    """Of namesakes, the first are meant, unless the text says which: “Cannon #2”."""
    words = []
    for name, boxes in _boxes(card).items():
        taken, text = [box for box in boxes if box in mounted], one_line(str(name))
        if taken != boxes[: len(taken)]:
            words += [f"{text} #{boxes.index(box) + 1}" for box in taken]
        elif taken:
            words.append(text if len(taken) == 1 else f"{text} ×{len(taken)}")
    return ", ".join(words) or DASH


def read(card: Statlist, text: str) -> tuple[int, ...] | None:
    """None unless every word is one of the card's items."""
    if listed := re.search(r"\[([\d, –]{1,99})\]$", text):  # as the first release wrote it
        numbers = {int(number) for number in re.findall(r"\d+", listed[1])}
        return tuple(sorted(numbers)) if numbers <= {*range(1, len(card.arsenal) + 1)} else None
    spellings = {
        one_line(s).casefold(): boxes for n, boxes in _boxes(card).items() for s in (n.ru, n.en)
    }
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    item = re.compile(rf"({names})(?: ?[×x*](\d\d?)| #(\d\d?))?(?:, ?|$)")
    mounted, rest = set[int](), one_line(text).casefold().removeprefix(DASH)
    while rest:
        if not spellings or not (found := item.match(rest)):
            return None
        boxes, rest = spellings[found[1]], rest[found.end() :]
        count, which = int(found[2] or 1), int(found[3] or 0)
        chosen = (
            boxes[which - 1 : which] if which else [b for b in boxes if b not in mounted][:count]
        )
        if len(chosen) != count:
            return None
        mounted.update(chosen)
    return tuple(sorted(mounted))
