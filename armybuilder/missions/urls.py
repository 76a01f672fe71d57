from django.urls import path

from armybuilder.missions import views
from armybuilder.site.editions import to_usual_edition

urlpatterns = [
    path("rules/", to_usual_edition, {"route": "rules"}),
    path("rules/<edition>/", views.rules, name="rules"),
    path("first-game/", views.first_game, name="first-game"),
    path("missions/", views.mission_list, name="missions"),
    path("missions/<slug:slug>/", views.mission, name="mission"),
    path("missions/<slug:slug>/print.pdf", views.print_mission, name="mission-pdf"),
    path("missions/<slug:slug>/copy/<int:force>/", views.copy_force, name="copy-force"),
]
