"""A competition's settings. Their form sends them back as text, to say what it showed."""

from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Self

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.models import Pack
from armybuilder.players.guests import known_player
from armybuilder.site.changes import Refused
from armybuilder.site.fields import BudgetField, DiscountField
from armybuilder.tournaments.competition.access import is_founder, offered_pack
from armybuilder.tournaments.competition.forms import ActionForm
from armybuilder.tournaments.competition.live_page import Failure
from armybuilder.tournaments.competition.models import Competition
from rules.editions import EDITIONS
from rules.text import plain_number


class SettingsChanged(Refused):
    pass


def settings_of(competition: Competition) -> dict[str, str]:
    return {name: as_text(getattr(competition, name)) for name in competition.kind.settings}


def as_text(value: object) -> str:
    """As its field would post it, with a deadline in UTC."""
    match value:
        case None | False:
            return ""
        case True:
            return "on"
        case Pack():
            return str(value.pk)
        case Decimal():
            return plain_number(value)
        case datetime():
            return value.astimezone(UTC).replace(tzinfo=None).isoformat("T", "minutes")
    return str(value)


def changes(
    competition: Competition, seen: dict[str, str] | None, fields: Mapping[str, Any]
) -> dict[str, Any]:
    changed = {name: value for name, value in fields.items() if getattr(competition, name) != value}
    if changed and seen not in (None, settings_of(competition)):
        message = _("Not saved: the settings have changed meanwhile. Check them, and save again.")
        raise SettingsChanged(message)
    return changed


class SettingsForm(ActionForm):
    """The format. Each kind adds its name and its own settings."""

    edition = forms.ChoiceField(
        label=_("Edition"), choices=lambda: [(k, str(x)) for k, x in EDITIONS.items()]
    )
    budget = BudgetField(label=_("Budget"))
    vehicle_discount = DiscountField(label=_("Vehicle discount, %"))
    pack = forms.ModelChoiceField(
        Pack.objects.none(),
        label=_("Cards allowed"),
        required=False,
        empty_label=_("Only the bundled ones"),
    )
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, competition: Competition, bound: bool = True) -> None:
        super().__init__(request, competition, bound)
        self.order_fields(competition.kind.settings)
        self.initial = {**settings_of(competition), "seen": settings_of(competition)}
        allowed = Q(owner=known_player(request), deleted=False) | Q(pk=competition.pack_id)
        self.fields["pack"].queryset = Pack.objects.filter(allowed)  # type: ignore[attr-defined]

    def refusal(self) -> str:
        return str(_("Not saved. Mend what is marked below."))

    def clean_seen(self) -> dict[str, str] | None:
        seen: dict[str, str] | None = self.cleaned_data["seen"]
        if seen is not None and not (
            isinstance(seen, dict) and seen.keys() == {*self.competition.kind.settings}
        ):
            raise forms.ValidationError(self.fields["seen"].error_messages["invalid"])
        return seen

    def over_the_news(self) -> Self:
        """The settings as they are now, with what this form changed typed over them."""
        form = type(self)(self.request, self.competition, bound=False)
        for name, now in settings_of(self.competition).items():
            was, typed = self.cleaned_data["seen"][name], as_text(self.cleaned_data[name])
            if typed != was:
                form.initial[name] = typed
            if now != was:
                words = self.worded(name, now) if now else "–"
                form.fields[name].help_text = _("Changed elsewhere to: %s") % words
        return form

    def worded(self, name: str, text: str) -> str:
        return str(self.competition.pack) if name == "pack" else text

    @classmethod
    def context(
        cls, request: HttpRequest, competition: Competition, failure: Failure | None
    ) -> dict[str, Any]:
        """For `tournaments/organiser/settings.html`."""
        form = cls(request, competition, bound=False)
        if failure and isinstance(failure.form, cls):
            is_stale = isinstance(failure.error, SettingsChanged)
            form = failure.form.over_the_news() if is_stale else failure.form
        return {
            "form": form,
            "is_pack_withdrawn": competition.pack_id and not offered_pack(competition),
            "is_founder": is_founder(competition, known_player(request)),
        }
