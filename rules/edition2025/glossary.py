"""What the marks on a Star System card mean."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.card import Stat
from rules.rulebook.glossary import machine_terms, squad_terms
from rules.statlist import Kind


def glossary(kind: Kind) -> list[Stat]:
    reach = _("Range. A shot hits if its best die, less cover, is at least the distance in steps.")
    power = _(
        "Power. Each die above the armor kills a trooper, or deals a machine 1 for a D6, "
        "2 for a D12 and 3 for a D20."
    )
    shooting = [Stat(pgettext("column", "Range"), reach), Stat(pgettext("column", "Power"), power)]
    if kind is Kind.SQUAD:
        return [
            *squad_terms(_("Speed, in steps of 4 cm."), shooting),
            Stat(_("Hero"), _("He never panics, nor does the squad that he is with.")),
            Stat(
                _("Lives") + " ♥\ufe0e",
                _(
                    "What would kill a trooper costs a hero one: "
                    "each penetrating die or point of melee damage."
                ),
            ),
        ]
    return [
        *machine_terms(shooting),
        Stat(
            _("Ammo"),
            _(
                "A shot spends one from its weapon's track, hit or miss. "
                "A shared track is marked by hand."
            ),
        ),
        Stat(_("Blast"), _("After a hit, attacks the target and all within that many steps.")),
        Stat(_("Hull"), _("The zone that it is in gives the speed, and the armor against shots.")),
    ]
