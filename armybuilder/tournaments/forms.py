from collections.abc import Collection
from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.db.models import BigIntegerField, Q
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.browsing import current_factions
from armybuilder.catalogue.models import Pack
from armybuilder.players.guests import known_player
from armybuilder.rosters.access import open_link
from armybuilder.site.fields import BudgetField, DiscountField, TextField, WholeField
from armybuilder.tournaments.models import POINT_FIELDS, Tournament
from rules import limits
from rules.army import Army
from rules.editions import EDITIONS


class NameForm(forms.Form):
    name = TextField(label=_("Tournament name"), max_length=limits.NAME)


class ActionForm(forms.Form):
    """The fields that go with one value of `do`."""

    typed: Collection[str] = ()  # the fields that a player fills in; the page gives the others

    def __init__(self, request: HttpRequest, tournament: Tournament, bound: bool = True) -> None:
        super().__init__(request.POST if bound else None)
        self.request = request

    def refusal(self) -> str:
        name, errors = next(iter(self.errors.items()))
        if name in self.typed:
            return str(errors[0])
        return str(_("The server could not understand that. Go back and try again."))


class SettingsForm(NameForm, ActionForm):
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    edition = forms.ChoiceField(
        label=_("Edition"), choices=lambda: [(k, str(x)) for k, x in EDITIONS.items()]
    )
    budget = BudgetField(label=_("Budget"))
    vehicle_discount = DiscountField(label=_("Vehicle discount, %"))
    rounds = WholeField(label=_("Rounds"), min_value=1, max_value=limits.ROUNDS)
    deadline = forms.DateTimeField(
        label=_("Lists are due"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    pack = forms.ModelChoiceField(
        Pack.objects.none(),
        label=_("Cards allowed"),
        required=False,
        empty_label=_("Only the bundled ones"),
    )
    list_per_round = forms.BooleanField(label=_("A list for each round"), required=False)
    note = TextField(
        label=_("Regulations"),
        max_length=limits.NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    zone = forms.IntegerField(
        required=False, min_value=-900, max_value=900, widget=forms.HiddenInput
    )

    def __init__(self, request: HttpRequest, tournament: Tournament, bound: bool = True) -> None:
        super().__init__(request, tournament, bound)
        self.initial = {name: getattr(tournament, name, None) for name in self.fields}
        if tournament.budget is not None:
            self.initial["budget"] = f"{tournament.budget.normalize():f}"
        allowed = Q(owner=known_player(request)) | Q(pk=tournament.pack_id)
        packs = Pack.objects.filter(allowed, deleted=False)
        self.fields["pack"].queryset = packs  # type: ignore[attr-defined]

    def refusal(self) -> str:
        return str(_("Not saved. Mend what is marked below."))

    def clean(self) -> dict[str, Any]:
        """The deadline is typed in the organiser's time, `zone` minutes behind UTC."""
        data = self.cleaned_data
        behind = timedelta(minutes=data.pop("zone", None) or 0)
        try:
            data["deadline"] = data.get("deadline") and (data["deadline"] + behind).astimezone(UTC)
        except OverflowError:
            self.add_error("deadline", self.fields["deadline"].error_messages["invalid"])
        data["vehicle_discount"] = data.get("vehicle_discount") or 0
        return data


class KeyField(forms.IntegerField):
    """Of an entrant, a list or a game. The operation looks it up, under the lock."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **options)


class PlayerForm(ActionForm):
    typed = ["player"]
    player = TextField(max_length=limits.NAME, error_messages={"required": _("Enter a name.")})

    def clean_player(self) -> str:
        return " ".join(self.cleaned_data["player"].split())


class DropForm(ActionForm):
    drop = KeyField(required=False)
    admit = KeyField(required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose a player."))


class ListRoundForm(ActionForm):
    round = forms.IntegerField(min_value=1, max_value=limits.ROUNDS, required=False)

    def clean_round(self) -> int:
        """A list for every round is filed under round 1."""
        return self.cleaned_data["round"] or 1


class HandInForm(ListRoundForm):
    typed = ["army"]
    army = forms.CharField(required=False)  # its id, or a link to it

    def clean_army(self) -> Army:
        try:
            return open_link(self.request, self.cleaned_data["army"]).result.army
        except Http404 as error:
            gone = _("This army was deleted. You can restore it in My armies.")
            raise forms.ValidationError(gone) from error


class PasteForm(ListRoundForm):
    entrant = KeyField()
    text = TextField(required=False, strip=False)


class AcceptForm(ActionForm):
    list = KeyField()


class RevealForm(ActionForm):
    on = forms.ChoiceField(choices=[("0", "0"), ("1", "1")], required=False)


class RoundForm(ActionForm):
    round = forms.IntegerField(min_value=1, max_value=limits.ROUNDS)


class SwapForm(ActionForm):
    one = KeyField()
    other = KeyField()


class GameForm(ActionForm):
    game = KeyField()


class ReportForm(GameForm):
    """A winner, points, or both. A figure that is as the page showed it is left alone."""

    named_winner = forms.ChoiceField(choices=[(x, x) for x in ("a", "b", "draw")], required=False)

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request, tournament)
        for name in POINT_FIELDS:
            if name in self.data and self.data[name] != self.data.get(f"was-{name}"):
                self.fields[name] = WholeField(max_value=999_999, required=False)
        if "named_winner" not in self.data:
            del self.fields["named_winner"]

    def refusal(self) -> str:
        if self.errors.keys() <= set(POINT_FIELDS):
            return str(_("Points are whole numbers."))
        return super().refusal()


class ResultForm(ReportForm):
    between = forms.RegexField(r"^[0-9]+-[0-9]+\Z", required=False)  # its entrants' keys

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        """Confirm and Clear are buttons with no value, and neither reads the points."""
        super().__init__(request, tournament)
        self.pressed = {button: button in self.data for button in ("confirm", "clear")}
        if any(self.pressed.values()):
            self.fields = {name: self.fields[name] for name in ("game", "between")}

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | self.pressed


class NewArmyForm(forms.Form):
    faction = forms.ModelChoiceField(current_factions(), to_field_name="slug")
