"""What changed between two revisions of a card, in the card's own words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Box
from rules.printing.cards import catalogue_card
from rules.statlist import Statlist
from rules.text import DASH


@dataclass(frozen=True)
class Difference:
    label: str
    old: str
    new: str


def differences(old: Statlist, new: Statlist) -> list[Difference]:
    before, after = _facts(old), _facts(new)
    return [
        Difference(label, before.get(label, DASH), after.get(label, DASH))
        for label in before | after
        if before.get(label) != after.get(label)
    ]


def _facts(statlist: Statlist) -> dict[str, str]:
    card = catalogue_card(statlist)
    face = card.face
    facts = {
        _("Name"): " / ".join(dict.fromkeys([statlist.name.ru, statlist.name.en])),
        _("Faction"): card.faction,
        _("Kind"): face.heading,
        _("Cost"): card.cost,
    }
    if statlist.is_price_only:
        return facts  # the rest of its face is a blank to fill in
    facts |= {_("Ammo"): str(face.ammo), **{stat.label: stat.value for stat in face.stats}}
    for row in face.rows:
        for column, cell in zip(face.columns, row.cells, strict=True):
            facts[_("Trooper") + f" {row.number}: {column.value}"] = cell
    for fit in statlist.fits:
        facts[_("Fit") + f": {fit.name}"] = ", ".join(map(str, fit.items))
    if face.gauge:
        facts[face.gauge.label] = str(max(max(band.marks) for band in face.gauge.bands))
    if face.gauge and face.gauge.has_speeds:
        facts[_("Speed bands")] = ", ".join(
            f"{_ends(band.marks)}: {pgettext('speed', 'Sp')} {band.speed}"
            for band in face.gauge.bands[:-1]
        )
    facts |= {_("Arsenal") + f": {name}": text for name, text in _arsenal(face.boxes).items()}
    return facts | ({_("Note"): card.remark} if card.remark else {})


def _arsenal(boxes: Iterable[Box]) -> dict[str, str]:
    """By name, as one weapon more moves all the others to other boxes."""
    by_name: dict[str, Counter[str]] = {}
    for box in boxes:
        words = [*(f"{stat.label} {stat.value}" for stat in box.figures), box.note]
        words += [_("Ammo") + f" {box.ammo}"] if box.ammo else []
        by_name.setdefault(box.name, Counter())[", ".join(filter(None, words)) or "✓"] += 1
    return {
        name: "; ".join(text if n == 1 else f"{n} × ({text})" for text, n in alike.items())
        for name, alike in by_name.items()
    }


def _ends(marks: tuple[int, ...]) -> str:
    return DASH.join(map(str, dict.fromkeys([marks[0], marks[-1]])))
