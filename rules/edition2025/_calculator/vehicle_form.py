"""A vehicle's choices: a body, a chassis, five slots and the zones of its hull."""

from django import forms
from django.utils.translation import gettext as _

from rules import limits
from rules.calculator import Design, Designer, Group
from rules.card import Stat
from rules.dice import Dice
from rules.edition2025._calculator import vehicle_tables as tables
from rules.edition2025._calculator import vehicles
from rules.edition2025._calculator.choosing import (
    DICE,
    check_dice,
    choice,
    dice_fields,
    excuse_unread,
)
from rules.edition2025._calculator.sums import shot
from rules.edition2025.statlists import Weapon
from rules.text import Name, storable

SLOTS = [str(number) for number in range(1, tables.SLOTS + 1)]  # each is the suffix of its fields
UNNAMED = Name("Оружие", "Weapon")
LARGEST_MODIFIER = 20  # ours: it keeps five of any weapon within a card's largest cost


class VehicleDesigner(Designer):
    def make_fields(self) -> dict[str, forms.Field]:
        bodies = [(key, _body(body)) for key, body in tables.BODIES.items()]
        drives = [(key, _drive(drive)) for key, drive in tables.DRIVES.items()]
        specials = [(key, str(special.name)) for key, special in tables.PROPERTIES.items()]
        weapons = [
            ("", _("empty")),
            *((key, _weapon(weapon)) for key, weapon in tables.ARSENAL.items()),
            (DICE, _("another, by its dice…")),
        ]
        fields = {
            "body": choice(_("Body"), bodies, "rm-1"),
            "chassis": choice(
                _("Chassis"), drives, "walker", _("a flyer's price is not the community's")
            ),
            "zone2": _whole(_("Top of the second zone"), 0, required=False),
            "zone3": _whole(_("Top of the third zone"), 0, required=False),
        }
        places = [_("Upper slot %d") % n for n in (1, 2)] + [_("Arm %d") % n for n in (1, 2)]
        for slot, place in zip(SLOTS, [*places, _("Lower slot")], strict=True):
            fields |= dice_fields(slot) | {
                f"weapon{slot}": choice(place, weapons),
                f"ammo{slot}": _whole(_("Ammo"), 1, required=True),
                f"property{slot}": choice(_("Ability"), specials),
                f"title{slot}": forms.CharField(
                    label=_("Weapon's name"), max_length=limits.NAME // 2, required=False
                ),
            }
        return fields

    def groups(self) -> list[Group]:
        slots = [
            Group(
                key=f"slot{slot}",
                fields=[f"weapon{slot}"],
                by_dice=[name + slot for name in ("range", "power", "ammo", "property", "title")],
                title=_("Arsenal") if slot == SLOTS[0] else "",
                hint=_("Twin weapons fill two slots, and are paid for twice.")
                if slot == SLOTS[0]
                else "",
            )
            for slot in SLOTS
        ]
        zones = Group(
            key="zones",
            title=_("Zones of the hull"),
            hint=_(
                "They cost nothing, and the formula does not set them. Left empty, they are as on "
                "a printed card with this hull, or the next one up. 0 leaves a zone out."
            ),
            fields=("zone2", "zone3"),
            folded=True,
        )
        return [Group(key="body", fields=("body", "chassis")), *slots, zones]

    def clean(self) -> None:
        why = _("Enter one to three D6, D12 or D20, with up to +%d.") % LARGEST_MODIFIER
        for slot in SLOTS:
            check_dice(self, slot, _is_offered, why)
        excuse_unread(self, self.groups())
        if self.errors.keys() & {"body", "chassis", "zone2", "zone3"}:
            return
        hull, second, third = self._tops()
        too_high = _("A zone starts below the one before it, which starts at %d.")
        if second >= hull:
            self.add_error("zone2", too_high % hull)
        elif third and not second:
            self.add_error("zone3", _("There is no third zone without a second."))
        elif third and third >= second:
            self.add_error("zone3", too_high % second)

    def design(self) -> Design:
        data = self.cleaned_data
        arsenal = (self._mounted(slot) for slot in SLOTS if data[f"weapon{slot}"])
        vehicle = vehicles.vehicle(data["body"], data["chassis"], self._tops()[1:], arsenal)
        zones = " / ".join(str(top) for top in vehicle.zones)
        return Design(
            figures=vehicle, quote=vehicles.quote(vehicle), outlines={"zones": Stat(zones, "")}
        )

    def _tops(self) -> tuple[int, int, int]:
        data = self.cleaned_data
        hull = vehicles.hull_of(data["body"], data["chassis"])
        second, third = vehicles.printed_zones(hull)
        if data["zone2"] is not None:
            second, third = data["zone2"], third if data["zone2"] else 0
        return hull, second, third if data["zone3"] is None else data["zone3"]

    def _mounted(self, slot: str) -> Weapon:
        data = self.cleaned_data
        if data[f"weapon{slot}"] != DICE:
            return tables.ARSENAL[data[f"weapon{slot}"]]
        title = " ".join(storable(data[f"title{slot}"]).split())
        figures = (data[name + slot] for name in ("range", "power", "ammo", "property"))
        return tables.firing(Name(title, title) if title else UNNAMED, *figures)


def _is_offered(dice: Dice) -> bool:
    return vehicles.covers(dice) and dice.modifier <= LARGEST_MODIFIER


def _whole(label: str, least: int, *, required: bool) -> forms.Field:
    wrong = _("Enter a whole number from %(least)d to %(most)d.")
    wrong %= {"least": least, "most": limits.GAUGE}
    return forms.IntegerField(
        label=label,
        required=required,
        min_value=least,
        max_value=limits.GAUGE,
        widget=forms.TextInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong),
    )


def _body(body: tables.Body) -> str:
    figures = {"name": body.name, "hull": body.hull, "speed": body.speeds[0]}
    return _("%(name)s: hull %(hull)s, speed %(speed)s") % figures


def _drive(drive: tables.Drive) -> str:
    if not drive.hull:
        return str(drive.name)
    hull, speed = (f"{change:+d}".replace("-", "−") for change in (drive.hull, drive.speed))
    figures = {"name": drive.name, "hull": hull, "speed": speed}
    return _("%(name)s: hull %(hull)s, speed %(speed)s") % figures


def _weapon(weapon: Weapon) -> str:
    if weapon.range and weapon.power:
        figures = [f"{shot(weapon.range, weapon.power)} ×{weapon.ammo}"]
        figures += [_("burst")] if weapon.burst else [_("blast")] if weapon.blast else []
    else:
        figures = [_("melee %d") % weapon.melee]
    return f"{weapon.name}, {', '.join(figures)} · {vehicles.priced(weapon)[0]}"
