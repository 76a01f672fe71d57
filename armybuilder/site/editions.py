"""The edition that a visitor last chose, and the limit and discount that they chose with it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from django import forms
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.site.fields import BudgetField, DiscountField
from armybuilder.site.http import set_lasting_cookie
from rules.edition import Edition
from rules.editions import DEFAULT_EDITION, EDITIONS

COOKIE = "armybuilder_edition"  # format.js sets it too, when the choice changes
FORMAT_COOKIE = "armybuilder_format_{}"  # one for each edition, as they count in different units


@dataclass(frozen=True)
class Format:
    """Its fields are named as a roster's and a tournament's are."""

    edition: str
    budget: Decimal | None
    vehicle_discount: int = 0

    @classmethod
    def of(cls, played: "Played") -> "Format":
        return cls(played.edition, played.budget, played.vehicle_discount)


class Played(Protocol):
    @property
    def edition(self) -> str: ...
    @property
    def budget(self) -> Decimal | None: ...
    @property
    def vehicle_discount(self) -> int: ...


class FormatForm(forms.Form):
    edition = forms.ChoiceField(choices=lambda: [(key, key) for key in EDITIONS])
    budget = BudgetField()
    vehicle_discount = DiscountField()

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        edition = EDITIONS.get(self.data.get("edition", ""))
        if edition and not edition.offers_discount:  # the page hides the field, but sends it
            del self.fields["vehicle_discount"]

    def format(self) -> Format:
        data = self.cleaned_data
        return Format(data["edition"], data["budget"], data.get("vehicle_discount", 0))


def site_format() -> Format | None:
    """The operator's, if they have set one."""
    given = {name: value for name, value in settings.SITE_FORMAT.items() if value}
    if not given:
        return None
    edition = EDITIONS.get(given.get("edition", ""), DEFAULT_EDITION)
    form = FormatForm({"edition": edition.key, "budget": edition.default_budget} | given)
    faults = {name: errors[0] for name, errors in form.errors.items()}
    if "edition" in faults:
        faults["edition"] = _("Choose one of %s.") % ", ".join(EDITIONS)
    elif given.get("vehicle_discount", "0") != "0" and not edition.offers_discount:
        faults["vehicle_discount"] = _("The %s edition has no vehicle discount.") % edition.key
    if faults:
        causes = (f"ARMYBUILDER_{name.upper()}={given[name]}: {x}" for name, x in faults.items())
        raise ImproperlyConfigured(" ".join(causes))
    return form.format()


def usual_edition(request: HttpRequest) -> Edition:
    if chosen := EDITIONS.get(request.COOKIES.get(COOKIE, "")):
        return chosen
    return EDITIONS[site.edition] if (site := site_format()) else DEFAULT_EDITION


def remembered_format(request: HttpRequest, edition: str) -> Format | None:
    budget, colon, discount = request.COOKIES.get(FORMAT_COOKIE.format(edition), "").partition(":")
    form = FormatForm({"edition": edition, "budget": budget, "vehicle_discount": discount})
    return form.format() if colon and form.is_valid() else None


def chosen_formats(request: HttpRequest) -> dict[str, Format]:
    """By edition: the visitor's last, or else the operator's. An edition may have neither."""
    found = (site_format(), *(remembered_format(request, key) for key in EDITIONS))
    return {each.edition: each for each in found if each}


def usual_formats(request: HttpRequest) -> dict[str, Format]:
    """For every edition."""
    plain = {key: Format(key, Decimal(each.default_budget)) for key, each in EDITIONS.items()}
    return plain | chosen_formats(request)


def format_context(request: HttpRequest, edition: str = "") -> dict[str, Any]:
    """What `parts/format.html` needs beside a `form`."""
    usual = usual_formats(request)
    discounting = [key for key, each in EDITIONS.items() if each.offers_discount]
    return {
        "discounting": discounting,
        "usual_discount": max(usual[key].vehicle_discount for key in discounting),
        "format": usual.get(edition) or usual[usual_edition(request).key],
        "editions": [(each, usual[key]) for key, each in EDITIONS.items()],
    }


@require_safe
def to_usual_edition(request: HttpRequest, route: str) -> HttpResponse:
    return redirect(route, usual_edition(request).key)


def remember_edition(response: HttpResponse, key: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, key, settings.YEAR_AND_MORE, samesite="Lax", secure=secure)


def remember_format(response: HttpResponse, played: Played) -> None:
    budget = "" if played.budget is None else played.budget
    name = FORMAT_COOKIE.format(played.edition)
    set_lasting_cookie(response, name, f"{budget}:{played.vehicle_discount}")
    remember_edition(response, played.edition)
