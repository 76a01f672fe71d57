from django.urls import path

from armybuilder.site.http import lazy_view

VIEWS = "armybuilder.exchange.views"

urlpatterns = [
    path("import/", lazy_view(f"{VIEWS}.importing.import_page"), name="import"),
    path(
        "import/template-<edition>.<extension>",
        lazy_view(f"{VIEWS}.downloads.template"),
        name="pack-template",
    ),
    path("everything.json", lazy_view(f"{VIEWS}.downloads.everything"), name="everything"),
    path("schemas/<slug:name>-1.json", lazy_view(f"{VIEWS}.downloads.schema"), name="schema"),
    path(
        "packs/<uuid:pk>/pack.<extension>",
        lazy_view(f"{VIEWS}.downloads.pack_file"),
        name="pack-file",
    ),
    path(
        "p/<slug:token>/pack.<extension>",
        lazy_view(f"{VIEWS}.downloads.pack_file"),
        name="pack-file",
    ),
]
