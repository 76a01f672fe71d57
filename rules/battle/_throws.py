"""Dice as the players see them: whose they are, and how each came out."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.battle.ids import UNLISTED, PieceId, is_trooper, row_of, unit_of
from rules.battle.state import BattleState


@dataclass(frozen=True)
class Roller:
    unit: str = ""
    part: str = ""  # a trooper or a weapon of it

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.unit, self.part)))


@dataclass(frozen=True)
class Throw:
    by: Roller
    caption: str  # what it was for, until it is known what it came to
    faces: int
    dice: list[int]
    marks: tuple[bool, ...] = ()  # whether each die went its roller's way


def roller(board: BattleState, who: PieceId, part: str = "") -> Roller:
    if who == UNLISTED:
        return Roller(_("the target"))
    unit = unit_of(who)
    if is_trooper(who) and len(board.troopers(unit)) > 1:
        part = _("trooper %d") % row_of(who)
    return Roller(board.name(unit), part)


def read_dice(text: str, faces: int, most: int) -> list[int]:
    """All of them, or none if one is no face of that die."""
    parts = re.split(r"[\s,.;+]+", text.strip(" ,.;"))
    rolls = [int(part) for part in parts if re.fullmatch("[0-9]{1,3}", part)]
    is_sound = len(rolls) == len(parts) <= most and all(1 <= roll <= faces for roll in rolls)
    return rolls if is_sound else []
