"""What the player can change about one entry."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.card import Box
from rules.crew import CrewCandidate
from rules.edition import Advice
from rules.evaluation import Evaluation
from rules.lines import CrewSeat, Line
from rules.statlist import Kind


class Option(NamedTuple):
    value: str | int
    label: str
    chosen: bool


@dataclass(frozen=True)
class SeatChoice:
    seat: CrewSeat
    groups: tuple[tuple[str, tuple[Option, ...]], ...]


@dataclass(frozen=True)
class Choices:
    fits: tuple[Option, ...]
    arsenal: tuple[Box, ...]
    troopers: list[Option]
    seats: tuple[SeatChoice, ...]
    advice: Advice | None


def choices_for(result: Evaluation, line: Line) -> Choices:
    entry, card = line.entry, line.entry.statlist
    fits = card.fits if card else ()
    size = card.size if card and result.edition.splits(card) else 0
    return Choices(
        fits=tuple(
            Option(index, str(fit.name), set(fit.items) == set(entry.mounted))
            for index, fit in enumerate(fits)
        ),
        arsenal=result.edition.face(line).boxes if card and card.chooses_weapons else (),
        advice=result.edition.advice(line) if entry.kind is Kind.VEHICLE else None,
        troopers=[Option(n, str(n), n in entry.fielded) for n in range(1, size + 1)],
        seats=tuple(SeatChoice(post, _candidates(result, line, post)) for post in line.seats),
    )


def _candidates(
    result: Evaluation, machine: Line, post: CrewSeat
) -> tuple[tuple[str, tuple[Option, ...]], ...]:
    """Every trooper, grouped by whether he may take this seat."""
    picked = {p.occupant for line in result.lines for p in line.seats if p.picked and p is not post}
    eligible, taken, too_low = list[Option](), list[Option](), list[Option]()
    wording, unarmed = _("%(squad)s, trooper %(n)d: rank %(rank)d, armor %(armor)d"), _("unarmed")
    unrecorded = _("%(squad)s, trooper %(n)d")

    def option(squad: Line, hand: CrewCandidate) -> Option:
        figures = {"squad": squad.label, "n": hand.trooper, "rank": hand.rank, "armor": hand.armor}
        label = (wording if hand.recorded else unrecorded) % figures
        label += "" if hand.armed else f", {unarmed}"
        duty = squad.duties.get(hand.trooper)
        if duty and duty.machine != machine.entry.id:
            label += f" → {duty.label}"
        return Option(f"{hand.entry}:{hand.trooper}", label, post.picked and post.occupant == hand)

    for squad in result.lines:
        for hand in squad.candidates:
            low = hand.rank < machine.crew_need.rank
            (too_low if low else taken if hand in picked else eligible).append(option(squad, hand))
    groups = [
        (_("Eligible"), eligible),
        (_("Picked for another seat"), taken),
        (_("Rank too low"), too_low),
    ]
    return tuple((title, tuple(options)) for title, options in groups if options)
