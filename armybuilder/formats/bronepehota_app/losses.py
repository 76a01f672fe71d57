"""What an import leaves behind, and how to tell the player."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, explained

NAMED_UNITS = 5


class Loss(Enum):
    BATTLE_STATE = auto()
    BUFFS = auto()
    WEAPON_AMMO = auto()
    POOLED_AMMO = auto()
    HIDDEN_UNITS = auto()
    PICTURES = auto()
    DESCRIPTIONS = auto()
    HALF_STATED_WEAPON = auto()
    LONG_TEXT = auto()
    PILOT = auto()
    GUN_CHOICE = auto()
    FIXED_ARSENAL = auto()
    BANDS = auto()
    TOTAL = auto()
    ALREADY_BUNDLED = auto()
    SUPERSEDED = auto()


def _wordings() -> dict[Loss, str]:
    return {
        Loss.BATTLE_STATE: _("The state of the battle was not carried over."),
        Loss.BUFFS: _("Buffs and modifiers were not carried over."),
        Loss.WEAPON_AMMO: _("Ammo per weapon was not carried over: a machine has one supply."),
        Loss.POOLED_AMMO: _("A weapon with no ammo of its own was given its machine's."),
        Loss.HIDDEN_UNITS: _("The list of hidden units was not carried over."),
        Loss.PICTURES: _("Pictures were not carried over."),
        Loss.DESCRIPTIONS: _("Descriptions were not carried over."),
        Loss.HALF_STATED_WEAPON: _("A weapon without both range and power was kept only as text."),
        Loss.LONG_TEXT: _("A long ability or special rule was shortened."),
        Loss.PILOT: _("A pilot who is not in the army was left out."),
        Loss.GUN_CHOICE: _("A gun mounts all its weapons, so the choice was not carried over."),
        Loss.FIXED_ARSENAL: _("In this edition a vehicle carries all its weapons."),
        Loss.BANDS: _("Speed bands were cut or stretched to fit the hull."),
        Loss.TOTAL: _("The file's total differs from its units' costs, and was counted anew."),
        Loss.ALREADY_BUNDLED: _("Cards that the catalogue already has were not copied."),
        Loss.SUPERSEDED: _("Some are older versions, which the catalogue has since corrected."),
    }


class Losses:
    def __init__(self) -> None:
        self._units: dict[Loss, dict[str, None]] = {}
        self.set_aside: list[Unreadable] = []

    @contextmanager
    def setting_aside(self, *place: str | int) -> Iterator[None]:
        """One odd card must not keep out the rest of its file."""
        try:
            with explained(*place):
                yield
        except Unreadable as error:
            self.set_aside.append(error)

    def add(self, loss: Loss, unit: str = "", *, when: object = True) -> None:
        if when:
            self._units.setdefault(loss, {})[unit] = None

    @property
    def already_bundled(self) -> bool:
        return Loss.ALREADY_BUNDLED in self._units

    def notes(self) -> tuple[str, ...]:
        return tuple(_("Set aside: %s") % error for error in self.set_aside) + tuple(
            wording + _listed([unit for unit in self._units[loss] if unit])
            for loss, wording in _wordings().items()
            if loss in self._units
        )


def _listed(units: list[str]) -> str:
    more = "…" if len(units) > NAMED_UNITS else ""
    return f" ({', '.join(units[:NAMED_UNITS])}{more})" if units else ""
