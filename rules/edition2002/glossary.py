"""What the marks on a 2002 card mean."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Stat
from rules.statlist import Kind


def glossary(kind: Kind) -> list[Stat]:
    common = [
        Stat(_("Army rank"), _("A price, not a requirement: it adds to the army's rating.")),
        Stat(_("AP"), _("Action points. Each round a player has D12 + the army's rating.")),
    ]
    if kind is Kind.SQUAD:
        return [
            Stat(pgettext("speed", "Sp"), _("Speed, in steps of 5 cm.")),
            Stat(pgettext("column", "Range"), _("How far he shoots, in steps.")),
            Stat(
                pgettext("firepower", "Fp"),
                _("Firepower. Added to D12 when he shoots, and the price of that shot in AP."),
            ),
            Stat(pgettext("leadership", "Ld"), _("Leadership. No rule for it is known.")),
            Stat(pgettext("armor", "Arm"), _("Armor. Added to D12 against shots and in saves.")),
            Stat(pgettext("melee", "Ml"), _("Melee. Counts, with armor, toward a melee score.")),
            Stat(pgettext("abilities", "Ab"), _("Abilities. A + is thought to be a jump pack.")),
            *common,
        ]
    shooting = [
        Stat(_("Fire rate"), _("How many shots it may fire in one activation.")),
        Stat(_("Ammo"), _("A shot spends one. It refills every round.")),
    ]
    if kind is Kind.GUN:
        return [
            Stat(_("Firing crew"), _("The troopers it takes to shoot.")),
            Stat(_("Movement crew"), _("The troopers it takes to move.")),
            *shooting,
            *common,
        ]
    return [
        *shooting,
        Stat(_("Melee armor"), _("What equipment adds to its armor, in melee only.")),
        Stat(_("Damage"), _("It moves at the speed of the band it is in, and is lost at the end.")),
        *common,
    ]
