from django.urls import include, path

from armybuilder.rosters.views import armies, builder, edits, finish, outputs, sharing
from armybuilder.site import printing

readable = [
    *printing.routes(outputs.print_army, "army"),
    path("roster.txt", outputs.roster_text, name="roster-text"),
    path("roster.json", outputs.roster_file, name="roster-file"),
]

own = [
    path("", builder.builder, name="builder"),
    path("copy/", armies.copy, name="copy-army"),
    path("delete/", armies.delete, name="delete-army"),
    path("restore/", armies.restore, name="restore-army"),
    path("share/", sharing.share, name="share"),
    path("revoke/", sharing.revoke, name="revoke"),
    path("freeze/", sharing.freeze, name="freeze"),
    path("finish/", finish.finish, name="finish"),
    *edits.urlpatterns,
    *readable,
]

shared = [
    path("", sharing.shared, name="shared"),
    path("list.png", outputs.unfurl_picture, name="unfurl"),
    path("copy/", sharing.copy_shared, name="copy-shared"),
    path("revoke/", sharing.revoke_frozen, {"revoked": True}, name="revoke-frozen"),
    path("restore/", sharing.revoke_frozen, {"revoked": False}, name="restore-frozen"),
    *readable,
]

urlpatterns = [
    path("", armies.home, name="home"),
    path("armies/", armies.armies, name="armies"),
    path("armies/<uuid:pk>/", include(own)),
    path("r/<slug:token>/", include(shared)),
]
