from django.urls import include, path

from armybuilder.tournaments.views import files, organiser, public

shown = [
    path("", public.event, name="event"),
    path("army/", public.new_army, name="event-army"),
    path("battle/", public.battle, name="event-battle"),
    path("lists/<int:pk>/", public.handed_list, name="event-list"),
    path("print.pdf", files.paper, name="event-pdf"),
    path("<slug:what>.<extension>", files.spreadsheet, name="event-table"),
]

urlpatterns = [
    path("tournaments/", organiser.tournaments, name="tournaments"),
    path("tournaments/<uuid:pk>/", organiser.organise, name="organise"),
    path("tournaments/help/<slug:token>/", organiser.help_organise, name="help-organise"),
    path("t/<slug:token>/", include(shown)),
]
