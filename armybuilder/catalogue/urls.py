from django.urls import path
from django.views.generic import RedirectView

from armybuilder.catalogue import views
from rules.editions import DEFAULT_EDITION

urlpatterns = [
    path("catalogue/", RedirectView.as_view(url=f"/catalogue/{DEFAULT_EDITION.key}/")),
    path("catalogue/<edition>/", views.catalogue, name="catalogue"),
    path("catalogue/<edition>/<slug:slug>/", views.card, name="card"),
]
