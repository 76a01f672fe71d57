"""The community's price formulas: its infantry spreadsheet, and its one for machines."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.calculator import Calculator, Quote, Uncovered
from rules.edition2025._calculator import vehicles
from rules.edition2025._calculator.squad_form import SquadDesigner
from rules.edition2025._calculator.vehicle_form import VehicleDesigner
from rules.edition2025.statlists import Gun, Squad, Vehicle
from rules.statlist import Figures, Kind


def quote(figures: Figures) -> Quote:
    match figures:
        case Vehicle():
            return vehicles.quote(figures)
        case Squad(hero=True):
            raise Uncovered(_("The price formula does not cover heroes."))
        case Squad():
            raise Uncovered(
                _("The formula prices a squad by its race and kit, which a card does not show.")
            )
        case Gun():
            raise Uncovered(_("The price formula does not cover guns."))
    raise Uncovered(_("The price formula needs the card's figures."))


CALCULATOR = Calculator(
    designers={Kind.SQUAD: SquadDesigner, Kind.VEHICLE: VehicleDesigner},
    quote=quote,
    notes=(
        gettext_lazy("It prices new cards. An existing card costs what is printed on it."),
        gettext_lazy("It does not cover heroes, guns or cavalry, or cards of other editions."),
        gettext_lazy(
            "Squads follow the Star System community's spreadsheet, Alpha v1.02, but for the gluon "
            "rifle and cannon, which cost 80 by their dice, and the sniper rifle, which is not "
            "heavy."
        ),
        gettext_lazy(
            "Vehicles follow bronepehota.github.io's port of another spreadsheet, which we have "
            "not seen. It gives both vehicle prices that the rulebook prints."
        ),
    ),
)
