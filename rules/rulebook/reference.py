"""The parts of the rules on a page that have never changed."""

from django.utils.translation import gettext as _

from rules.card import Topic


def setting_up() -> Topic:
    points = (
        _("You need the models, their cards, a ruler, and dice of 6, 12 and 20 faces."),
        _(
            "Each army stands in a strip of up to 60 × 20 cm at an edge, "
            "60 cm or more from the enemy."
        ),
        _("Every vehicle takes one of your troopers as its pilot, and every gun a gunner."),
    )
    return Topic(_("Setting up"), points, diagram="table")


def winning() -> Topic:
    return Topic(
        _("Winning"), (_("Fulfil the mission, or be the last with a living trooper or pilot."),)
    )
