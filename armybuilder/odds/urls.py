from django.urls import path

from armybuilder.odds import views

urlpatterns = [
    path("odds/<edition>/shot/", views.odds, {"topic": "shot"}, name="odds-shot"),
    path("odds/<edition>/melee/", views.odds, {"topic": "melee"}, name="odds-melee"),
    path("compare/", views.compare, name="compare"),
]
