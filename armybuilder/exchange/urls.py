from django.urls import path

from armybuilder.exchange.views import downloads, importing

urlpatterns = [
    path("import/", importing.import_page, name="import"),
    path("import/template-<edition>.<extension>", downloads.template, name="pack-template"),
    path("import/<int:pk>/undo/", importing.undo, name="undo-import"),
    path("import/<int:pk>/keep/", importing.keep, name="keep-import"),
    path("everything.json", downloads.everything, name="everything"),
    path("schemas/<slug:name>-1.json", downloads.schema, name="schema"),
    path("packs/<uuid:pk>/pack.<extension>", downloads.pack_file, name="pack-file"),
    path("p/<slug:token>/pack.<extension>", downloads.pack_file, name="pack-file"),
]
