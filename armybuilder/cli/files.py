"""Roster files named on the command line."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import Field
from django.utils.translation import gettext as _

from armybuilder.formats import detect
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Defaults, ImportResult, Reading
from armybuilder.site.fields import BudgetField, DiscountField
from rules import limits
from rules.army import Army
from rules.text import number


def read_army(path: str, options: Namespace) -> Army:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Unreadable(_("Cannot open the file (%s).") % error.strerror) from error
    budget = _option("--budget", BudgetField(), options.budget)
    discount = _option("--vehicle-discount", DiscountField(), options.vehicle_discount)
    defaults = Defaults(options.edition, options.faction, budget, discount)
    found = detect.read(data, Path(path).name, defaults)
    if doubts := [_doubt(reading) for reading in found.readings if not reading.taken]:
        raise Unreadable(" ".join(doubts))
    if found.is_partial:
        raise Unreadable(" ".join(found.notes))
    if len(found.armies) != 1:
        raise Unreadable(_("One army was expected, and the file holds %d.") % len(found.armies))
    for note in (*found.notes, *found.talk):
        # A typed list's notes are bare quotations, which the page puts under a heading.
        line = _("Not carried over: %s") % note if found.readings else note
        print(f"{path}: {line}", file=sys.stderr)
    for difference in _differences(found):
        print(f"{path}: {difference}", file=sys.stderr)
    return found.armies[0]


def _differences(found: ImportResult) -> Iterator[str]:
    for reading in found.readings:
        if reading.stated is not None and reading.cost is not None:
            figures = {"typed": number(reading.stated), "ours": number(reading.cost)}
            yield f"{reading.typed}: " + _("You typed %(typed)s; our card says %(ours)s.") % figures
    if found.stated_total is not None:
        yield _("Your total, %(typed)s, is not ours.") % {"typed": number(found.stated_total)}


def _option(flag: str, field: Field, typed: str | None) -> Any:
    try:
        return field.clean(typed)
    except ValidationError as error:
        raise Unreadable(f"{flag}: {error.messages[0]}") from error


def _doubt(reading: Reading) -> str:
    if not reading.candidates and reading.known_in:
        message = _("“%(name)s” is a unit of another edition: %(editions)s.")
        return message % {"name": reading.typed, "editions": ", ".join(reading.known_in)}
    if not reading.candidates:
        return _("“%s” is not a known unit.") % reading.typed
    labels = [candidate.label for candidate in reading.candidates]
    options = ", ".join([f"{labels[0]} ×{n}" for n in reading.counts] or labels)
    doubt = _("“%(name)s” could be: %(options)s.") % {"name": reading.typed, "options": options}
    return " ".join(filter(None, (doubt, reading.hint, reading.question)))
