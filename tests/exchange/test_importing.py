import json
from collections import defaultdict

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.cli import main
from armybuilder.formats import pack_json
from armybuilder.rosters.models import FrozenRoster, Roster
from rules import limits
from tests.factories import RosterFactory
from tests.helpers import CASES, labels, parsed, stored, words


def preview(client, data, name="file", **fields):
    return client.post("/import/", {"file": SimpleUploadedFile(name, data), **fields})


def press(client, page, *taps):
    """As a browser sends the preview's form, after a tap on each control with such a label."""
    form = parsed(page).select_one("form:has([name=payload])")
    fields = defaultdict(list)
    for field in form.select("input[type=hidden], input[checked], select[name^=pack-]"):
        chosen = field.select_one("[selected]") or field.option or field
        fields[field["name"]].append(chosen.get("value", ""))
    controls = form.select("button[name], label:has([type=radio]), option")
    for label in taps:
        control = next(x for x in controls if x.text.partition("·")[0].strip() == label)
        field = control.input or control
        fields[field.get("name") or field.parent["name"]] = [field.get("value", "")]
    return client.post("/import/", fields, follow=True)


def confirm(client, page, **answers):
    fields = {name: page.context[name] for name in ("payload", "name")}
    return client.post("/import/", fields | answers | {"confirm": "", "once": "o"}, follow=True)


def bring_in(client, data, name="file"):
    return confirm(client, preview(client, data, name))


APP_ARMY = (CASES / "bronepehota-app" / "army.new-localstorage.json").read_bytes()


def test_a_preview_stores_nothing_and_a_retry_stores_once(client, player):
    page = preview(client, APP_ARMY)
    assert ("Not carried over" in page.text, Roster.objects.count()) == (True, 0)
    for _ in range(2):
        confirm(client, page)
    result = stored(Roster.objects.get())
    assert (result.total, result.lines[1].seats[0].picked) == (140, True)


def test_the_preview_asks_about_an_ambiguous_name(client, player):
    page = client.post("/import/", {"text": "Пираты, Найтсталкеры, Мутанты"})
    assert [bool(row.reading.taken) for row in page.context["readings"]] == [False, True, False]
    assert "Мутанты Unknown" in words(page)
    assert "Choose what each" in confirm(client, page).text
    confirm(client, page, **{"answer-0": "tortuga-pirates"})
    assert labels(Roster.objects.get()) == ["Tortuga Pirates", "Nightstalkers"]


def test_check_refuses_a_doubtful_list_and_names_the_doubts(tmp_path, capsys):
    (tmp_path / "list.txt").write_bytes("Пираты, Найтсталкеры, Громилы".encode("cp1251"))
    assert main(["check", str(tmp_path / "list.txt")]) == 2
    error = capsys.readouterr().err
    assert ("“Пираты” could be" in error, "“Громилы” is not" in error) == (True, True)


def test_a_refusal_keeps_the_pasted_text(client, db):
    page = client.post("/import/", {"text": "{oops"})
    assert (page.status_code, "{oops</textarea>" in page.text) == (422, True)


def test_everything_opens_unchanged_on_another_server(client, stranger, player):
    bring_in(client, APP_ARMY)
    RosterFactory(owner=player, name="Plain", units=["tribunators"])
    client.post(f"{Roster.objects.get(name='Plain').get_absolute_url()}freeze/")
    everything = client.get("/everything.json").content
    for model in (FrozenRoster, Roster, player.packs):
        getattr(model, "objects", model).all().delete()

    bring_in(stranger, everything)
    assert stranger.get("/everything.json").json() == json.loads(everything)


def test_an_import_never_writes_to_another_players_pack(client, stranger, player):
    bring_in(client, APP_ARMY)
    mine = player.packs.get()
    before = client.get(f"{mine.get_absolute_url()}pack.json").json()
    altered = json.loads(json.dumps(before))
    altered["cards"][0]["figures"]["cost"] = 1
    for _ in range(2):
        bring_in(stranger, json.dumps(altered).encode())
    assert client.get(f"{mine.get_absolute_url()}pack.json").json() == before
    assert Statlist.objects.filter(unit__pack=stranger.player.packs.get()).count() == 2


def test_it_is_all_or_nothing(client, player, monkeypatch):
    page = preview(client, APP_ARMY)
    monkeypatch.setattr("armybuilder.catalogue.card_store.limits", type("Tight", (), {"CARDS": 1}))
    assert "at most 1 cards" in confirm(client, page).text
    assert (Pack.objects.count(), Roster.objects.count()) == (1, 0)


def test_the_largest_pack_comes_in(client, player):
    gun = {"rank": 1, "ammo": 1, "fire_rate": 1, "shot_cost": 1, "repair_cost": 1, "firing_crew": 1}
    card = {"edition": "2002", "kind": "gun", "name": {"ru": "Г", "en": "G"}, "figures": gun}
    cards = [card | {"id": f"c{n}"} for n in range(limits.CARDS)]
    document = {"format": pack_json.FORMAT, "version": 1, "name": "Large", "cards": cards}
    assert bring_in(client, json.dumps(document).encode()).context["page"].paginator.count == 2000


@pytest.mark.parametrize("name", ["template-2005.xlsx", "template-2002.csv"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_template_imports_as_it_is(client, player, name, language):
    data = client.get(f"/import/{name}", headers={"Accept-Language": language}).content
    assert len(bring_in(client, data, name).context["page"]) == 3


def test_a_collection_brings_only_the_armies_that_the_player_lacks(client, player):
    bring_in(client, APP_ARMY)
    RosterFactory(owner=player, name="Plain", units=["tribunators"], budget=500)
    everything = client.get("/everything.json").content
    player.rosters.filter(name="Plain").update(name="Renamed")
    page = preview(client, everything)
    assert "already have: 1" in page.text
    confirm(client, page)
    assert (player.rosters.count(), player.rosters.filter(name="Plain").count()) == (3, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Название;Стоимость\nДозор;30".encode(), "Start from the template"),
        ("Название;Стоимость\nДозор;130".encode(), "Start from the template"),
        (b"https://example.org/r/0123456789abcdef0123456789abcdef/", "copy the army"),
        (b"https://example.org/p/0123456789abcdef0123456789abcdef/", "add the pack"),
        (b"SQLite format 3\0" + bytes(100), "backup of a whole site"),
    ],
)
def test_a_refusal_names_what_the_file_is(client, db, data, cause):
    assert cause in str(preview(client, data).context["error"])


def test_a_name_in_one_language_serves_for_both(client, player):
    name = {"ru": "Орден"}
    figures = {"cost": 1, "rank": 1, "fire_rate": 1, "ammo": 1, "hull": 1, "mobile": True}
    figures["arsenal"] = [{"name": {"en": "Gun"}, "range": "D6", "power": "1D6"}]
    card = {"id": "c", "edition": "2005", "kind": "gun", "name": name, "figures": figures}
    document = {"format": pack_json.FORMAT, "version": 1, "name": name, "cards": [card]}
    pack = pack_json.read(document | {"factions": [{"id": "o", "name": name}]}, {})
    assert {pack.name, pack.factions[0].name.en, pack.cards[0].name.en} == {"Орден"}
    assert pack.cards[0].arsenal[0].name.ru == "Gun"


def test_none_of_a_unit_is_shown_as_left_out(client, db):
    assert "×0, left out" in words(client.post("/import/", {"text": "Локуст, Раптор х0"}))
