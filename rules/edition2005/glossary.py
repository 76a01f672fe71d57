"""What the marks on a 2005 card mean."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.printing.card import Stat
from rules.statlist import Kind


def glossary(kind: Kind) -> list[Stat]:
    shooting = [
        Stat(
            pgettext("column", "Range"),
            _("Range. A shot hits if this roll is at least the distance, in steps of 5 cm."),
        ),
        Stat(
            pgettext("column", "Power"),
            _("Power. Each die that rolls above the target's armor deals 1 damage."),
        ),
    ]
    if kind is Kind.SQUAD:
        return [
            Stat(
                pgettext("army rank", "AR"),
                _("Army rank. A trooper may crew a machine of his rank or lower."),
            ),
            Stat(pgettext("speed", "Sp"), _("Speed, in steps of 5 cm.")),
            *shooting,
            Stat(pgettext("melee", "Ml"), _("Melee. Added to D6 when he attacks hand to hand.")),
            Stat(
                pgettext("abilities", "Ab"),
                _("Abilities. Rp repairs machines; Jp4 is a jump pack of power 4."),
            ),
            Stat(
                pgettext("armor", "Arm"),
                _("Armor. Power dice must beat it; one damage kills a trooper."),
            ),
        ]
    return [
        Stat(_("Army rank"), _("The lowest rank of trooper who may crew it.")),
        Stat(_("Fire rate"), _("How many shots it may fire in a round.")),
        *shooting,
        Stat(_("Ammo"), _("A shot spends one for each power die.")),
        Stat(_("Blast"), _("Attacks everyone within that many steps of a target that was hit.")),
        Stat(_("Hull"), _("Also its armor. A vehicle moves at the speed of the band it is in.")),
    ]
