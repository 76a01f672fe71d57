from django.urls import path

from armybuilder.battles.views import odds

urlpatterns = [
    path("odds/<edition>/shot/", odds.odds, {"topic": "shot"}, name="odds-shot"),
    path("odds/<edition>/melee/", odds.odds, {"topic": "melee"}, name="odds-melee"),
    path("compare/", odds.compare, name="compare"),
]
