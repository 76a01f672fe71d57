from django.urls import include, path
from django.views.generic import RedirectView

from armybuilder.catalogue import views
from armybuilder.site import printing
from rules.editions import DEFAULT_EDITION

urlpatterns = [
    path("catalogue/", RedirectView.as_view(url=f"/catalogue/{DEFAULT_EDITION.key}/")),
    path("catalogue/<edition>/", views.catalogue, name="catalogue"),
    path("catalogue/<edition>/", include(printing.routes(views.print_cards, "catalogue"))),
    path("catalogue/<edition>/<slug:slug>/", views.card, name="card"),
    path("catalogue/<edition>/<slug:slug>/", include(printing.routes(views.print_cards, "card"))),
]
