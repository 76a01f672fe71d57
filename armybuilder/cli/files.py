"""Roster files named on the command line."""

from argparse import Namespace
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from armybuilder.exchange import roster_json
from armybuilder.exchange.documents import Unreadable, decode, parse_json
from armybuilder.exchange.found import Defaults
from armybuilder.rosters.fields import BudgetField
from rules import limits
from rules.army import Army


def read_army(path: str, options: Namespace) -> Army:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Unreadable(_("Cannot open the file (%s).") % error.strerror) from error
    try:
        budget = BudgetField().clean(options.budget)
    except ValidationError as error:
        raise Unreadable(f"--budget: {error.messages[0]}") from error
    defaults = Defaults(options.edition, options.faction, budget)
    return roster_json.read(parse_json(decode(data)), defaults)
