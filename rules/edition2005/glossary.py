"""What the marks on a 2005 card mean."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Stat
from rules.rulebook.glossary import machine_terms, squad_terms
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
        return squad_terms(_("Speed, in steps of 5 cm."), shooting)
    return [
        *machine_terms(shooting),
        Stat(_("Ammo"), _("A shot spends one for each power die.")),
        Stat(_("Blast"), _("Attacks everyone within that many steps of a target that was hit.")),
        Stat(_("Hull"), _("Also its armor. A vehicle moves at the speed of the band it is in.")),
    ]
