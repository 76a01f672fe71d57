"""Optional accounts, on Django's own auth."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import holdings, ownership
from armybuilder.accounts.forms import PasswordForm, SignInForm, SignUpForm, stored_spelling
from armybuilder.players import joined
from armybuilder.players.guests import (
    BACKEND,
    current_guest,
    forget_guest,
    known_player,
    other_keys,
)
from armybuilder.players.models import Player
from armybuilder.rosters import habit
from armybuilder.site.http import next_page
from armybuilder.site.load_limits.throttle import throttle


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True
    next_page = "armies"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, "sign-in")
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        others = len(other_keys(self.request))
        return super().get_context_data(**context, others=others, contact=settings.CONTACT)

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.request.GET.get("username", "")}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        request, guest = self.request, current_guest(self.request)
        brought = holdings.counted(guest)
        if guest:
            ownership.merge(guest, form.get_user(), _followers(request))
            forget_guest(request)
        _welcome(request, _("You are signed in as %s.") % form.get_user().username, brought)
        response = super().form_valid(form)
        habit.teach(request, response, form.get_user())
        return response


def _followers(request: HttpRequest) -> set[str]:
    """A guest's other browsers enter the account only if the player says so."""
    return other_keys(request) if "everywhere" in request.POST else set()


def _welcome(request: HttpRequest, greeting: str, brought: str) -> None:
    merged = brought and _("Brought from this browser: %s.") % brought
    messages.info(request, f"{greeting} {merged}".strip())


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest keeps their row, and so everything that they have made."""
    if request.user.is_authenticated:
        return redirect((next_page(request) or "armies") if request.POST else "account")
    guest, others = current_guest(request), len(other_keys(request))
    form = SignUpForm(request.POST or None, instance=guest or Player())
    if request.method == "POST":
        throttle(request, "sign-in")
        brought, followers = holdings.counted(guest), _followers(request)
        if player := _registered(form, followers) or _same(request, guest, followers):
            auth.login(request, player, BACKEND)
            forget_guest(request)
            _welcome(request, _("Done. Sign in on any device to find your armies."), brought)
            return redirect(next_page(request) or "armies")
    context = {"form": form, "others": others}
    return render(request, "accounts/sign_up.html", context, status=422 if form.errors else 200)


def _registered(form: SignUpForm, followers: set[str]) -> Player | None:
    """None also if another request, such as a second tap's, got there first."""
    if not form.is_valid():
        return None
    player: Player = form.save(commit=False)
    player.guest_key = None
    try:
        with transaction.atomic():
            rows = Player.objects.select_for_update().filter(pk=player.pk)
            if player.pk is None or rows.exclude(guest_key=None).exists():
                player.save()
                joined.shut_out(player)
                joined.admit(followers, player)
                return player
    except IntegrityError:
        form.add_error("username", player.unique_error_message(Player, ["username"]))
    return None


def _same(request: HttpRequest, guest: Player | None, followers: set[str]) -> Player | None:
    """The same name and password again simply sign in."""
    name, password = (
        stored_spelling(request.POST.get("username", "")),
        request.POST.get("password1"),
    )
    player = auth.authenticate(request, username=name, password=password) if name else None
    if not isinstance(player, Player):
        return None
    # Read anew: the form has written the typed name into the other copy.
    if guest := guest and Player.objects.exclude(guest_key=None).filter(pk=guest.pk).first():
        ownership.merge(guest, player, followers)
    return player


@sensitive_post_parameters()
@login_required(redirect_field_name=None)  # the menu leads here, and a sign-in ends on the armies
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    player, action = known_player(request), request.POST.get("do")
    if action:
        throttle(request, "sign-in")
    password = PasswordChangeForm(player, request.POST if action == "password" else None)
    password.fields["old_password"].widget.attrs.pop("autofocus")
    for field in password.fields.values():
        field.help_text = ""
    erase = PasswordForm(player, request.POST if action == "erase" else None)
    if password.is_valid():
        auth.update_session_auth_hash(request, password.save())
        messages.info(request, _("The password is changed."))
        return redirect("account")
    if erase.is_valid():
        ownership.erase(Player.objects.get(pk=player.pk))
        auth.logout(request)
        messages.info(request, _("Your account and its data are deleted."))
        return redirect("home")
    if erase.errors:  # it is below the fold
        erase.fields["password"].widget.attrs["autofocus"] = True
    context = {"password": password, "erase": erase}
    return render(request, "accounts/account.html", context, status=422 if action else 200)
