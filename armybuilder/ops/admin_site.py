from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.forms import SignInForm
from armybuilder.ops import status


class OperatorSignInForm(SignInForm, AdminAuthenticationForm):
    """A name is the same in any case, here as on the site."""


class OperatorSite(admin.AdminSite):
    """Django's admin, whose first page says how the site is doing."""

    site_header = site_title = _("Bronepekhota")
    index_title = _("Operator's page")
    login_form = OperatorSignInForm
    index_template = "admin/status.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Players come first, and the libraries' sections last."""
        apps = super().get_app_list(request, app_label)
        for app in apps:
            if app["app_label"] == "axes":
                app["name"] = _("Wrong passwords")
        places = {"players": -1, "axes": 1, "auth": 2}
        return sorted(apps, key=lambda app: places.get(app["app_label"], 0))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, status.report() | (extra_context or {}))
