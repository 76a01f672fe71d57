"""A design, read from the fields that an address or a form holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.site.changes import Refused
from armybuilder.site.fields import TextField
from rules import limits
from rules.calculator import Calculator, Design, Designer, Uncovered
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.statlist import Faction, Kind, Statlist
from rules.text import Name

CALCULATORS = {key: each.calculator for key, each in EDITIONS.items() if each.calculator}
UNNAMED = {
    Kind.SQUAD: Name("Новый отряд", "New squad"),
    Kind.VEHICLE: Name("Новая машина", "New vehicle"),
}


class TitleForm(forms.Form):
    """What a card has besides its figures."""

    name = TextField(label=gettext_lazy("Name"), max_length=limits.NAME, required=False)

    def __init__(self, query: QueryDict, factions: Mapping[str, Faction]) -> None:
        super().__init__(query)
        unknown = _("The address names a faction that you do not have. Choose one.")
        self.fields["faction"] = forms.ChoiceField(
            label=_("Faction"),
            choices=[("", _("Any army")), *((key, str(each)) for key, each in factions.items())],
            required=False,
            error_messages={"invalid_choice": unknown},
        )


@dataclass(frozen=True)
class Address:
    edition: Edition
    calculator: Calculator
    kind: Kind
    query: QueryDict
    factions: Mapping[str, Faction]
    title: TitleForm
    designer: Designer

    @classmethod
    def read(cls, query: QueryDict, factions: Mapping[str, Faction]) -> "Address":
        """Refuses only what no choice on the page could mend."""
        for name in ("edition", "kind"):
            if len(set(query.getlist(name))) > 1:
                raise Refused(_("The address gives “%s” more than once.") % name)
        key = query.get("edition", next(iter(CALCULATORS)))
        if key not in CALCULATORS:
            raise Refused(only_editions())
        calculator, kind = CALCULATORS[key], query.get("kind", Kind.SQUAD)
        if kind not in calculator.designers:
            raise Refused(_why_not(EDITIONS[key], calculator, kind))
        designer = calculator.designers[Kind(kind)](query)
        title = TitleForm(query, factions)
        for form in (title, designer):
            for name in form.fields:
                if len(set(query.getlist(name))) > 1:
                    form.add_error(name, _("The address gives “%s” more than once.") % name)
        return cls(EDITIONS[key], calculator, Kind(kind), query, factions, title, designer)

    @property
    def fields(self) -> dict[str, forms.BoundField]:
        return {field.name: field for form in (self.title, self.designer) for field in form}

    @cached_property
    def design(self) -> Design | None:
        return None if self.title.errors or self.designer.errors else self.designer.design()

    @property
    def card(self) -> Statlist | None:
        if self.design is None:
            return None
        name = " ".join(self.title.cleaned_data["name"].split())
        return Statlist(
            id="design",
            edition=self.edition.key,
            name=Name(name, name) if name else UNNAMED[self.kind],
            figures=self.design.figures,
            faction=self.factions.get(self.title.cleaned_data["faction"]),
        )

    @property
    def stated(self) -> dict[str, Any]:
        """The fields of the same design, less the empty ones."""
        given = {name: field.form.data.get(name) for name, field in self.fields.items()}
        return {"edition": self.edition.key, "kind": self.kind} | {
            name: value for name, value in given.items() if value
        }

    @property
    def strangers(self) -> list[str]:
        """A misspelt field must not pass unseen. It is no error, as messengers add their own."""
        known = {"edition", "kind", "pack", "csrfmiddlewaretoken", *self.fields}
        return [name[:20] for name in self.query if name not in known][:5]


def only_editions() -> str:
    return _("There is a price formula only for the %s edition.") % ", ".join(CALCULATORS)


def _why_not(edition: Edition, calculator: Calculator, kind: str) -> str:
    if kind in edition.blanks:
        try:
            calculator.quote(edition.blanks[Kind(kind)])
        except Uncovered as reason:
            return str(reason)
    return _("The address asks for a kind of card that the calculator does not know.")
