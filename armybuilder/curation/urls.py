from django.urls import include, path

from armybuilder.curation.views import files, mine, photos, reviewing, rulings

below = [
    path("", reviewing.suggestions, name="suggestions"),
    path("<int:pk>/", reviewing.suggestion, name="suggestion"),
    path("<int:pk>/amend/", reviewing.amend, name="amend-suggestion"),
    path("<int:pk>/reopen/", reviewing.reopen, name="reopen-suggestion"),
    path("cards/<int:statlist>/trust/", rulings.judge, name="judge-card"),
    path("cards/<int:statlist>/retire/", rulings.retire, name="retire-card"),
    path("rulings/choose/", rulings.choose, name="choose-revision"),
    path("rulings/<int:pk>/revert/", rulings.revert, name="revert-ruling"),
    path("corrections.json", files.export, name="export-corrections"),
    path("import/", files.import_pack, name="import-corrections"),
    path("cards/<int:statlist>/correction.json", files.one_correction, name="download-correction"),
    path("cards/<int:statlist>/matches/", mine.confirm, name="confirm-card"),
    path("mine/", mine.mine, name="my-suggestions"),
    path("<int:pk>/withdraw/", mine.withdraw, name="withdraw-suggestion"),
    path("<int:pk>/send/", mine.send_again, name="send-suggestion"),
    path("<int:pk>/delete/", mine.delete, name="delete-suggestion"),
    path("photo/", photos.upload, name="upload-card-photo"),
    path("photo/<slug:token>.jpg", photos.photo, name="card-photo"),
]

urlpatterns = [path("suggestions/", include(below))]
