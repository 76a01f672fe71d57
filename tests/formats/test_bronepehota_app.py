from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.formats import bronepehota_app, roster_json
from armybuilder.formats.bronepehota_app.sources import star_system_ids
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, dump_json, parse_json
from armybuilder.formats.results import Defaults
from rules.army import Pick
from rules.dice import Dice
from rules.evaluation import evaluate
from tests.helpers import CASES, card, cases, roster_document

SAMPLES = sorted(file.stem for file in (CASES / "bronepehota-app").glob("*.json"))
OLD, NEW = "army.old-export", "army.new-localstorage"


def sample(name, path=(), /, **changes):
    document = target = cases(f"bronepehota-app/{name}.json")
    for step in path:
        target = target[step]
    if changes:
        target.update(changes)
    return document


def assert_notes(found, *words):
    assert len(found.notes) == len(words)
    assert all(word in note for word, note in zip(words, found.notes, strict=True))


def assert_survives_export(army):
    again = roster_json.read(parse_json(dump_json(roster_json.write(evaluate(army)))))
    assert again == army


def as_unit(statlist):
    """A bundled card as the app would record it."""
    figures = statlist.figures
    side = statlist.faction.id if statlist.faction else "polaris"
    unit = {"id": "x", "name": statlist.name.ru.upper(), "faction": side, "cost": figures.cost}
    if statlist.kind == "squad":
        rows = [vars(t) | rolls(t) for t in figures.troopers]
        return {"type": "squad", "data": unit | {"soldiers": rows}}
    bands = [(b.hull_to, b.hull_from, b.speed) for b in getattr(figures, "speed", ())]
    keys = ("min_durability", "max_durability", "speed")
    unit |= {
        "rank": figures.rank,
        "fire_rate": figures.fire_rate,
        "ammo_max": getattr(figures, "ammo", 1),
        "durability_max": figures.hull,
        "speed_sectors": [dict(zip(keys, band, strict=True)) for band in bands or [(0, 1, 0)]],
        "weapons": [
            {"name": "?"}
            | ({"range": "ББ", "power": str(w.melee)} if w.melee else rolls(w))
            | {"ammo": getattr(w, "ammo", None)}
            for w in figures.arsenal
        ],
    }
    return {"type": "machine", "data": unit}


def rolls(weapon):
    return {"range": str(weapon.range or "-"), "power": str(weapon.power or "").replace("D", "Д")}


def test_the_old_export():
    found = bronepehota_app.read(sample(OLD))
    (army,), (pack,) = found.armies, found.packs
    assert (army.name, army.faction.id, army.budget) == ("Пробный дозор", "polaris", 250)
    assert evaluate(army).total == 140
    assert pack.cards == tuple(entry.statlist for entry in army.entries)
    assert {(c.pack, c.source, c.edition) for c in pack.cards} == {(pack.id, "custom", "2005")}
    troopers, arsenal = pack.cards[0].figures.troopers, pack.cards[1].arsenal
    assert [(t.power, t.ability) for t in troopers] == [(Dice(1, 6), "Grenade"), (None, "– / 1D6")]
    assert (arsenal[0].note.ru, arsenal[1].melee) == ("Произвольный текст", 2)
    assert_notes(found, "battle", "Pictures", "only as text. (Фонарщики)")


def test_the_new_army():
    found = bronepehota_app.read(sample(NEW))
    squad, machine = found.armies[0].entries
    assert (machine.crew, machine.mounted) == ((Pick(squad.id, 1),), (1, 2))
    troopers, figures = squad.statlist.figures.troopers, machine.statlist.figures
    assert [(t.repair, t.jump) for t in troopers] == [(True, 0), (False, 0), (False, 4), (False, 0)]
    assert (troopers[3].range, troopers[3].power) == (Dice(1, 6, -1), Dice(2, 6, 3))
    assert [(b.hull_from, b.hull_to, b.speed) for b in figures.speed] == [(9, 5, 4), (4, 1, 2)]
    assert (figures.arsenal[0].ammo, figures.hull, figures.arsenal[1].repairs) == (4, 9, 1)
    assert found.armies[0].edition == "2025"
    assert_notes(found, "battle", "Pictures")


def test_a_tehnolog_army_has_one_pool_of_ammo():
    found = bronepehota_app.read(sample(NEW, ["army"], sourceId="tehnolog"), Defaults("2025"))
    assert found.armies[0].entries[1].statlist.figures.ammo == 11
    assert_notes(found, "battle", "Ammo", "Pictures")


@pytest.mark.parametrize("slug", star_system_ids())
def test_a_star_system_card_is_known_by_the_apps_id_and_its_figures(slug):
    """The app has the first revision of each, which may since have been corrected."""
    statlist = bundle().revisions["2025", slug][0]
    unit = as_unit(statlist)
    side = {"ruthenia": "rutenia"}.get(unit["data"]["faction"], unit["data"]["faction"])
    unit["data"] |= {"id": star_system_ids()[statlist.id], "name": "?"}
    unit["data"]["faction"] = side.replace("-", "_")
    found = bronepehota_app.read({"units": [unit], "sourceId": "star_system"})
    assert found.armies[0].entries[0].statlist == statlist
    assert found.packs == ()


def test_a_band_above_the_hull_is_cut_down_to_it():
    (pack,) = bronepehota_app.read(sample("machines.new", [0], durability_max=8)).packs
    assert pack.cards[0].figures.speed[0].hull_from == 8


def test_a_source_is_the_same_pack_bare_or_wrapped():
    bare, wrapped = (
        bronepehota_app.read(sample(n)) for n in ("custom-source.bare", "config.envelope")
    )
    (pack,) = bare.packs
    assert wrapped.packs == bare.packs
    assert (pack.name, pack.factions) == ("Дачный список", ())
    assert [c.id for c in pack.cards] == ["polaris_custom_fonarschiki", "polaris_custom_mokritsa"]
    assert_notes(bare, "Ammo", "hidden", "Pictures", "Descriptions")
    assert_notes(wrapped, "Buffs", "Ammo", "hidden", "Pictures", "Descriptions")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("squads.old", [("Фонарщики", "squad", 55)]),
        ("squads.new", [("Фонарщики", "squad", 55), ("Майор Уключина", "squad", 45)]),
        ("machines.old", [("Woodlouse", "vehicle", 85)]),
        ("machines.new", [("Мокрица", "vehicle", 85), ("ЧАЙНИК", "gun", 25)]),
    ],
)
def test_a_unit_file(name, expected):
    (pack,) = bronepehota_app.read(sample(name), name=name).packs
    assert pack.name == name
    assert [(c.name.ru, c.kind, c.figures.cost) for c in pack.cards] == expected
    assert bronepehota_app.read(sample(name, [0], cost=1), name=name).packs[0].id == pack.id


def test_only_the_apps_files_are_recognised():
    assert all(bronepehota_app.recognises(sample(name)) for name in SAMPLES)
    assert not any(map(bronepehota_app.recognises, [None, 1, [], [1], {}, roster_document()]))


@pytest.mark.parametrize("statlist", bundle().cards("2005"), ids=lambda statlist: statlist.id)
def test_a_card_is_bundled_only_with_the_same_figures(statlist):
    same, dearer = as_unit(statlist), as_unit(statlist)
    dearer["data"]["cost"] += 1
    first, second = bronepehota_app.read({"units": [same, dearer]}).armies[0].entries
    assert (first.statlist, second.statlist.source) == (statlist, "custom")


def test_bundled_cards_make_no_pack():
    found = bronepehota_app.read([as_unit(card("raptor"))["data"]])
    assert found.packs == ()
    assert_notes(found, "already has")


def test_one_id_with_two_sets_of_figures_is_two_cards():
    units = [sample(OLD, ["units", 0, "data"], id="я" * 99, cost=n)["units"][0] for n in (1, 2, 1)]
    army = bronepehota_app.read({"units": units}).armies[0]
    first, second, third = (entry.statlist.id for entry in army.entries)
    assert first == third != second
    assert_survives_export(army)


def test_a_custom_faction_takes_the_nearest_color():
    factions = [{"id": "dacha", "name": "Дача", "color": "#336699"}]
    (pack,) = bronepehota_app.read(sample("custom-source.bare", factions=factions)).packs
    assert [(f.id, f.name.ru, f.color) for f in pack.factions] == [
        (f"{pack.id}/dacha", "Дача", "blue")
    ]


def test_chosen_weapons_and_a_dangling_pilot():
    pilot = {"squadInstanceId": "gone", "soldierIndex": 0}
    document = sample(NEW, ["army", "units", 1], selectedWeaponIndices=[1], pilotInfo=pilot)
    document["army"]["sourceId"] = "tehnolog"
    found = bronepehota_app.read(document)
    assert (found.armies[0].entries[1].equipment, found.armies[0].entries[1].crew) == ((2,), ())
    assert_notes(found, "battle", "Ammo", "Pictures", "pilot")


def test_specials_become_figures_or_text():
    def weapon(**special):
        document = sample("machines.old", [0, "weapons", 0], special=special)
        return bronepehota_app.read(document).packs[0].cards[0].arsenal[0]

    assert weapon(type="aoe", radius=2, damage="1Д20").blast.power == Dice(1, 20)
    assert weapon(type="burst", count=3).note.en == "Burst 3"


def test_defaults_fill_only_what_is_lacking():
    defaults = Defaults("2002", "protectorate", Decimal(7))
    stated = bronepehota_app.read(sample(OLD), defaults).armies[0]
    lacking = bronepehota_app.read(sample(OLD, faction=None, pointBudget=None), defaults).armies[0]
    assert (stated.edition, stated.faction.id, stated.budget) == ("2005", "polaris", 250)
    assert (lacking.faction.id, lacking.budget) == ("protectorate", 7)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([], "not a “bronepehota.github.io” file"),
        (sample(NEW, schemaVersion=2), "version 2"),
        (sample("config.envelope", version=2), "version 2"),
        (sample("config.envelope", ["data"], sources=[]), "empty"),
        (sample(OLD, units=[{}] * 501), "at most 500"),
        (sample(OLD, name="x" * 121), "limit is 120"),
        (sample(OLD, ["units", 1], selectedWeaponIndices=[2]), "Woodlouse has no number 3"),
        (sample("squads.old") * 2001, "limit is 2000"),
        (sample("squads.old", [0], soldiers=[]), "Фонарщики → soldiers: This cannot be empty"),
        (sample("squads.old", [0, "soldiers", 0], range="far"), "Фонарщики.*“far” is not a roll"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(document, cause):
    with pytest.raises(Unreadable, match=cause):
        bronepehota_app.read(document)


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


ODD_VALUES = [None, True, -1, 0, 3, 10**30, 1.5, float("nan"), "", " ", "ББ", "٣", "я" * 200]


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_mutated_sample_is_read_or_refused(name, data):
    document = sample(name)
    for _ in range(data.draw(st.integers(0, 3))):
        places = list(slots(document))
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        holder[key] = data.draw(st.sampled_from([*ODD_VALUES, [], {}, [None]]))
    try:
        found = bronepehota_app.read(document)
    except Unreadable:
        return
    assert len(set(found.notes)) == len(found.notes)
    for army in found.armies:
        assert_survives_export(army)


@pytest.mark.parametrize("name", [OLD, NEW])
def test_an_imported_army_survives_an_export(name):
    assert_survives_export(bronepehota_app.read(sample(name)).armies[0])


@pytest.mark.parametrize(
    ("hull", "sectors", "bands"),
    [
        (8, [(6, 9), (1, 5)], [(8, 6), (5, 1)]),
        (12, [(9, 16), (1, 8)], [(12, 9), (8, 1)]),
        (12, [(9, 16)], [(12, 1)]),
        (10, [(6, 8), (2, 4)], [(10, 6), (5, 1)]),
    ],
)
def test_speed_bands_are_fitted_to_the_hull(hull, sectors, bands):
    stated = [{"min_durability": low, "max_durability": high, "speed": 3} for low, high in sectors]
    found = bronepehota_app.read(
        sample("machines.old", [0], durability_max=hull, speed_sectors=stated)
    )
    assert [(x.hull_from, x.hull_to) for x in found.packs[0].cards[0].figures.speed] == bands
    assert any("Speed bands" in note for note in found.notes)


def test_a_card_with_an_impossible_figure_is_set_aside_and_the_rest_come_in():
    document = sample("squads.old", [0, "soldiers", 0], rank=206) + sample("machines.old")
    found = bronepehota_app.read(document)
    assert len(found.packs[0].cards) == len(document) - 1
    assert found.notes[0].startswith("Set aside: Фонарщики")
