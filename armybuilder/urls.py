from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from armybuilder.site import offline, views

urlpatterns = [
    path("", include("armybuilder.rosters.urls")),
    path("", include("armybuilder.catalogue.urls")),
    path("", include("armybuilder.calculator.urls")),
    path("", include("armybuilder.curation.urls")),
    path("", include("armybuilder.exchange.urls")),
    path("", include("armybuilder.accounts.urls")),
    path("", include("armybuilder.battles.urls")),
    path("", include("armybuilder.odds.urls")),
    path("", include("armybuilder.missions.urls")),
    path("", include("armybuilder.tournaments.urls")),
    path("", include("armybuilder.leagues.urls")),
    path("admin/", admin.site.urls),
    path("language/", set_language, name="set-language"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.worker, name="worker"),
    path("offline/", offline.no_signal, name="no-signal"),
    path("help/", views.help_page, name="help"),
    path("too-large/", views.too_large),
    path("healthz", views.healthz),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
