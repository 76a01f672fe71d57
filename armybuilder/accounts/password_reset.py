"""A forgotten password: the operator hands the player one of Django's one-time links."""

from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site.http import public_url


def link(request: HttpRequest, player: Player) -> str:
    words = [urlsafe_base64_encode(b"%d" % player.pk), default_token_generator.make_token(player)]
    return public_url(request, reverse("reset-password", args=words))


class Reset(PasswordResetConfirmView):
    """It ends on the sign-in page, which brings along what the player has made as a guest."""

    template_name = "accounts/reset.html"

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = _(
            "At least 8 characters. No e-mail is kept, so write it down."
        )
        form.fields["new_password2"].help_text = ""
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        self.success_url = reverse("sign-in", query={"username": form.user.username})
        response = super().form_valid(form)
        lift_lockout(username=form.user.username)
        messages.info(self.request, _("The password is changed."))
        return response
