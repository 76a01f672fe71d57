from django.urls import include, path

from armybuilder.tournaments.views import files, organiser, public

shown = [
    path("", public.tournament, name="tournament"),
    path("army/", public.new_army, name="tournament-army"),
    path("battle/", public.battle, name="tournament-battle"),
    path("lists/<int:pk>/", public.handed_list, name="tournament-list"),
    path("print.pdf", files.paper, name="tournament-pdf"),
    path("<slug:what>.<extension>", files.spreadsheet, name="tournament-table"),
]

urlpatterns = [
    path("tournaments/", organiser.tournaments, name="tournaments"),
    path("tournaments/<uuid:pk>/", organiser.organise, name="organise"),
    path("tournaments/help/<slug:token>/", organiser.help_organise, name="help-organise"),
    path("t/<slug:token>/", include(shown)),
]
