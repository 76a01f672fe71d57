from django.urls import path

from armybuilder.battles.views import missions, odds, table
from armybuilder.site.editions import to_usual_edition

urlpatterns = [
    path("odds/<edition>/shot/", odds.odds, {"topic": "shot"}, name="odds-shot"),
    path("odds/<edition>/melee/", odds.odds, {"topic": "melee"}, name="odds-melee"),
    path("rules/", to_usual_edition, {"route": "rules"}),
    path("rules/<edition>/", missions.rules, name="rules"),
    path("first-game/", missions.first_game, name="first-game"),
    path("missions/", missions.mission_list, name="missions"),
    path("missions/<slug:slug>/", missions.mission, name="mission"),
    path("missions/<slug:slug>/print.pdf", missions.print_mission, name="mission-pdf"),
    path("missions/<slug:slug>/copy/<int:force>/", missions.copy_force, name="copy-force"),
    path("compare/", odds.compare, name="compare"),
    path("armies/<uuid:pk>/battle/", table.start, name="start-battle"),
    path("battles/<uuid:pk>/", table.battle, name="battle"),
    path("battles/<uuid:pk>/log/", table.log, name="battle-log"),
    path("battles/<uuid:pk>/remove/", table.set_listed, {"listed": False}, name="unlist-battle"),
    path("battles/<uuid:pk>/restore/", table.set_listed, {"listed": True}, name="relist-battle"),
    path("battles/<uuid:pk>/revoke/", table.revoke_invitation, name="revoke-invitation"),
    path("battles/<uuid:pk>/photos/<slug:photo>/<size>.jpg", table.photo),
    path("b/<slug:token>/", table.join, name="join"),
]
