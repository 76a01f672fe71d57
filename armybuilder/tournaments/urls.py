from django.urls import include, path

from armybuilder.tournaments.competition import link_views
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.views import files, home, organiser, pasting, public

KIND: dict[str, object] = {"model": Tournament}

shown = [
    path("", public.tournament, name="tournament"),
    path("army/", public.new_army, name="tournament-army"),
    path("battle/", public.battle, name="tournament-battle"),
    path("lists/<int:pk>/", public.handed_list, name="tournament-list"),
    path("print.pdf", files.paper, name="tournament-pdf"),
    path("<slug:what>.<extension>", files.spreadsheet, name="tournament-table"),
]

organised = [
    path("", organiser.organise, name="organise"),
    path("rounds/<int:number>/", organiser.round_page, name="organise-round"),
    path("players/<int:entrant>/", organiser.entrant_page, name="organise-entrant"),
    path("players/<int:entrant>/paste/<int:number>/", pasting.paste, name="paste-list"),
    path("repeat/", home.repeat, name="repeat-tournament"),
    path("all-lists.pdf", files.all_lists, name="all-lists-pdf"),
    path("delete/", link_views.set_deleted, KIND | {"deleted": True}, name="delete-tournament"),
    path("restore/", link_views.set_deleted, KIND | {"deleted": False}, name="restore-tournament"),
]

urlpatterns = [
    path("tournaments/", home.tournaments, name="tournaments"),
    path("tournaments/<uuid:pk>/", include(organised)),
    path("tournaments/help/<slug:token>/", link_views.help_organise, KIND, name="help-organise"),
    path("tournaments/entry/<slug:token>/", home.take_entry, name="take-entry"),
    path("t/<slug:token>/", include(shown)),
]
