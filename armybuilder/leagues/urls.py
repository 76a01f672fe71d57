from django.urls import include, path

from armybuilder.leagues.models import League
from armybuilder.leagues.views import files, home, organiser, public
from armybuilder.tournaments.competition import link_views

KIND: dict[str, object] = {"model": League}

shown = [
    path("", public.league, name="league"),
    path("army/", public.new_army, name="league-army"),
    path("games/", public.games, name="league-games"),
    path("games/<int:pk>/", public.game, name="league-game"),
    path("members/<int:pk>/", public.member, name="league-member"),
    path("<slug:what>.<extension>", files.spreadsheet, name="league-table"),
]

organised = [
    path("", organiser.desk, name="league-desk"),
    path("members/<int:member>/", organiser.member_page, name="league-desk-member"),
    path("tournaments/new/", organiser.new_tournament, name="league-new-tournament"),
    path("tournaments/<int:stage>/", organiser.stage_page, name="league-stage"),
    path(
        "tournaments/<int:stage>/players/<int:entrant>/", organiser.match_page, name="league-match"
    ),
    path("delete/", link_views.set_deleted, KIND | {"deleted": True}, name="delete-league"),
    path("restore/", link_views.set_deleted, KIND | {"deleted": False}, name="restore-league"),
]

urlpatterns = [
    path("leagues/", home.leagues, name="leagues"),
    path("leagues/<uuid:pk>/", include(organised)),
    path("leagues/help/<slug:token>/", link_views.help_organise, KIND, name="help-league"),
    path("leagues/entry/<slug:token>/", home.take_membership, name="take-membership"),
    path("l/<slug:token>/", include(shown)),
    path(
        "tournaments/<uuid:pk>/leagues/<uuid:league>/withdraw/",
        home.withdraw_tournament,
        name="withdraw-tournament",
    ),
]
