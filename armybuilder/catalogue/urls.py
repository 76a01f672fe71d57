from django.urls import include, path

from armybuilder.catalogue.views import cards, co_editing, editor, owned, packs, photos, removing
from armybuilder.site.editions import to_usual_edition
from armybuilder.site.pdf import printing

own = [
    path("", packs.pack, name="pack"),
    path("rename/", packs.rename, name="rename-pack"),
    path("delete/", packs.set_deleted, {"deleted": True}, name="delete-pack"),
    path("restore/", packs.set_deleted, {"deleted": False}, name="restore-pack"),
    path("share/", packs.share, name="share-pack"),
    path("revoke/", packs.revoke, name="revoke-pack"),
    path("leave/", packs.leave, name="leave-pack"),
    path("adopt/", packs.adopt, name="adopt-pack"),
    path("editors/invite/", co_editing.invite, name="invite-editors"),
    path("editors/revoke/", co_editing.revoke, name="revoke-editors"),
    path("editors/leave/", co_editing.leave, name="leave-editors"),
    *printing.routes(packs.print_pack, "pack"),
    path("factions/new/", editor.edit_faction, name="new-faction"),
    path("factions/<slug>/edit/", editor.edit_faction, name="edit-faction"),
    path("restore/<int:statlist>/", removing.restore_card, name="restore-card"),
    path("<edition>/<slug:slug>/", cards.card, name="pack-card"),
    path("<edition>/<slug:slug>/edit/", editor.edit_card, name="edit-card"),
    path("<edition>/<slug:slug>/delete/", removing.delete_card, name="delete-card"),
    path("<edition>/<slug:slug>/move/", removing.move_card, name="move-card"),
    *printing.routes(cards.print_cards, "pack-card", "<edition>/<slug:slug>/"),
]

shared = [
    path("", packs.pack, name="shared-pack"),
    path("add/", packs.add, name="add-pack"),
    *printing.routes(packs.print_pack, "pack"),
]

urlpatterns = [
    path("catalogue/", to_usual_edition, {"route": "catalogue"}),
    path("catalogue/<edition>/", cards.catalogue, name="catalogue"),
    *printing.routes(cards.print_cards, "catalogue", "catalogue/<edition>/"),
    path("catalogue/<edition>/<slug:slug>/", cards.card, name="card"),
    *printing.routes(cards.print_cards, "card", "catalogue/<edition>/<slug:slug>/"),
    path("owned/<int:statlist>/", owned.set_owned, name="set-owned"),
    path("photos/<int:statlist>/", photos.set_photo, name="set-photo"),
    path("photos/<slug:photo>/<size>.jpg", photos.photo),
    path("packs/", packs.packs, name="packs"),
    path("packs/new-card/", editor.new_card, name="new-card"),
    path("packs/<uuid:pk>/", include(own)),
    path("p/<slug:token>/", include(shared)),
    path("co-edit/<slug:token>/", co_editing.join, name="co-edit-pack"),
]
