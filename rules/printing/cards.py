"""Turns an evaluated line into its card."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.army import Entry
from rules.card import Card, Row, Stat
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.lines import CrewSeat, Line, lone_line, numbered
from rules.price_only import blank_face
from rules.statlist import Color, Kind, Statlist
from rules.text import number


def card_of(edition: Edition, line: Line, *, whole_arsenal: bool = False, photo: str = "") -> Card:
    """The card of this very model: its number, choices and crew."""
    entry, statlist = line.entry, line.entry.statlist
    if statlist:
        edition = EDITIONS[statlist.edition]  # a pack prints all editions' cards together
    face, trust = edition.face(line), statlist.trust if statlist else None
    face = replace(
        face,
        stats=(*face.stats, *edition.line_facts(line)),
        rows=tuple(_with_duties(face.rows, line)),
        boxes=tuple(box for box in face.boxes if box.mounted or whole_arsenal),
    )
    return Card(
        name=entry.name,
        number=numbered("", line.number).strip(),
        nickname=entry.nickname,
        faction=str(statlist.faction) if statlist and statlist.faction else _("Any army"),
        color=statlist.color if statlist else Color.GREEN,
        cost=number(line.cost.value),
        listed_cost="" if line.cost.listed is None else number(line.cost.listed),
        working=" · ".join(filter(None, (line.cost.working, line.cost.reason))),
        blank=bool(statlist and statlist.is_price_only),
        badge=statlist.badge if statlist else "",
        face=face,
        crew=tuple(Stat(seat.role, _occupant(seat)) for seat in line.seats),
        note=entry.note,
        photo=photo,
        caveat=trust.explanation if trust and trust.is_doubtful else "",
        remark=" ".join(filter(None, (face.rule, str((statlist and statlist.note) or "")))),
    )


def catalogue_card(statlist: Statlist) -> Card:
    """The card as it comes: the whole arsenal, with the standard fit marked."""
    edition = EDITIONS[statlist.edition]
    line = lone_line(edition, Entry(id=statlist.id, statlist=statlist))
    return card_of(edition, line, whole_arsenal=True)


def blank_card(edition: Edition, kind: Kind) -> Card:
    """Every label of a card and none of its figures, to fill in by pen."""
    face = blank_face(edition, kind)
    seat = {Kind.VEHICLE: _("Pilot"), Kind.GUN: _("Gunner")}.get(kind)
    crew = (Stat(seat, ""),) if seat else ()
    return Card(name="", faction="", color=Color.GREY, cost="", face=face, crew=crew, blank=True)


def _with_duties(rows: Iterable[Row], line: Line) -> Iterable[Row]:
    for row in rows:
        if line.entry.troopers is not None and row.number not in line.entry.troopers:
            yield replace(row, fielded=False, duty=_("Left at home"))
        elif duty := line.duties.get(row.number):
            wording = _("Pilots %s") if duty.pilots else _("Crews %s")
            yield replace(row, duty=wording % duty.label)
        else:
            yield row


def _occupant(seat: CrewSeat) -> str:
    if not seat.occupant:
        return _("nobody")
    if not seat.occupant.recorded:
        return seat.who
    return _("%(who)s, armor %(armor)d") % {"who": seat.who, "armor": seat.occupant.armor}
