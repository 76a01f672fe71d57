"""What the marks on a card mean, where the editions agree."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Stat


def squad_terms(speed: str, shooting: list[Stat]) -> list[Stat]:
    return [
        Stat(
            pgettext("army rank", "AR"),
            _("Army rank. A trooper may crew a machine of his rank or lower."),
        ),
        Stat(pgettext("speed", "Sp"), speed),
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


def machine_terms(shooting: list[Stat]) -> list[Stat]:
    return [
        Stat(_("Army rank"), _("The lowest rank of trooper who may crew it.")),
        Stat(_("Fire rate"), _("How many shots it may fire in a round.")),
        *shooting,
    ]
