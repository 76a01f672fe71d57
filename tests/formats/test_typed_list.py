from dataclasses import replace
from decimal import Decimal
from uuid import UUID

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Answer, Defaults
from armybuilder.formats.typed_list import read, write
from rules.army import Army, Entry, Pick
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.statlist import Faction, Source
from rules.text import Name, storable
from tests.helpers import army, card, cases

OLD = Defaults(edition="2002")


def units(found):
    return [entry.statlist.id for entry in found.armies[0].entries]


def custom(slug, pack=1, **changes):
    return replace(card(slug), pack=UUID(int=pack), source=Source.CUSTOM, **changes)


@pytest.mark.parametrize("case", cases("typed-lists.json"))
def test_recorded_lists(case):
    found = read(case["text"], Defaults(faction=case["faction"]))
    assert units(found) == case["units"]
    untaken = [reading for reading in found.readings if not reading.taken]
    assert [r.typed for r in untaken if r.candidates] == case.get("ambiguous", [])
    assert [r.typed for r in untaken if not r.candidates] == case.get("unknown", [])


@pytest.mark.parametrize(
    "text",
    [
        "Raptor x2",
        "Раптор х2",
        "Рапторх2",
        "2× Raptor",
        "2xRaptor",
        "Raptor*2",
        "Раптор 2 шт.",
        "2 Раптора",
        "Raptor 2",
        "3. Raptor (x2)",
        "• 2 Raptors [300]",
        "Раптор, 2 шт",
        "Раптор\t2\t300",
        "1\tРаптор\t2\t300",
        "Рaптoр x2",
        "1) Raptor\r\n2) Raptor",
        "Raptor + Raptro",
        "Техника: Раптор - 2 шт по 150",
        "Raptor 2x",
        "Raptor 210 очков; Raptor - 150\nВсего 360",
        "Юнит\tКол-во\tОчки\nRaptor\t2\t300",
    ],
)
def test_ways_to_type_two_raptors(text):
    found = read(text)
    assert units(found) == ["raptor", "raptor"]
    assert all(reading.taken for reading in found.readings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 Т 600 300", ["t-600"] * 2),
        ("Т600х2", ["t-600"] * 2),
        ("Helix 2", ["helix"] * 2),
        ("2 Хеликса", ["helix"] * 2),
        ("два Раптора и Локуст", ["raptor", "raptor", "locust"]),
        ("Раптор – 2 х 60", ["raptor"] * 2),
        ("МДБ 15", ["mdb-15"]),
        ("2 отряда тяжелой клонпехоты", ["heavy-clone-infantry"] * 2),
        ("ТШД", ["heavy-assault-troopers"]),
        ("трибунаторов", ["tribunators"]),
        ("Трибунаторы (стар)", ["tribunators-old"]),
        ("Харикейн, миномет", ["hurricane", "mortar"]),
        ("1 Raptor\n2 Helix\n3 Spider\n4 Locust", ["raptor", "helix", "spider", "locust"]),
        ("Полярис: спецназ", ["shidu-special-forces"]),
    ],
)
def test_names(text, expected):
    assert units(read(text)) == expected


@pytest.mark.parametrize("text", ["Predator", "Вервольф (Предатор)", "предатора"])
def test_a_fit_is_mounted(text):
    assert read(text).armies[0].entries[0].mounted == (1, 2, 3, 4)


def test_dropped_brackets_are_noted():
    assert read("Спайдер(Т)").notes == ("(Т)",)


def test_an_unknown_line_above_the_faction_is_the_name():
    found = read("Моя армия на турнир\nПротекторат, 500 очков\n1) Вервольф")
    assert (found.armies[0].name, found.armies[0].budget) == ("Моя армия на турнир", 500)
    assert [reading.typed for reading in found.readings] == ["Вервольф"]


def test_a_unit_above_the_faction_is_no_name():
    assert units(read("Вервольф\nПротекторат\nСаламандра")) == ["werewolf", "salamander"]


def test_a_russian_export_numbers_in_russian():
    with translation.override("ru"):
        text = write(evaluate(army("tribunators", "raptor", "raptor")))
    assert ("#" in text, "Раптор №2" in text, len(units(read(text)))) == (False, True, 3)


def test_an_answer_settles_a_name():
    assert units(read("Пираты x2", answers={0: Answer("nothing")})) == []
    assert (
        units(read("Пираты x2", answers={0: Answer("tortuga-pirates")})) == ["tortuga-pirates"] * 2
    )


def test_the_text_outranks_defaults():
    defaults = Defaults("2002", "protectorate", Decimal(1))
    found = read("Полярис 500, редакция 2005\nRaptor\n150 очков", defaults).armies[0]
    assert (found.edition, found.faction.id, found.budget) == ("2005", "polaris", 500)


def test_units_imply_the_faction():
    assert read("Косари, Фелицианская гвардия").armies[0].faction.id == "protectorate"


@pytest.mark.parametrize("text", ["5 бронитов", "plates x5", "Брониты 5"])
def test_plates(text):
    assert [entry.plates for entry in read(text, OLD).armies[0].entries] == [5]


@pytest.mark.parametrize(("text", "fielded"), [("3 бойца", (1, 2, 3)), ("(бойцы 1, 4)", (1, 4))])
def test_troopers_fielded(text, fielded):
    assert read(f"Лёгкая КП {text}", OLD).armies[0].entries[0].fielded == fielded


@pytest.mark.parametrize(
    ("text", "defaults", "reason"),
    [
        ("", Defaults(), "no unit"),
        ("Привет, как дела?", Defaults(), "no unit"),
        ("Raptor x999999", Defaults(), "500"),
        ("Raptor x" + "9" * 99, Defaults(), "500"),
        ("Raptor\n" * 501, Defaults(), "500"),
        ("some prose " * 450_000, Defaults(), "Too long"),
        ("1000 бронитов", OLD, "999"),
        ("Raptor", Defaults(edition="1999"), "edition"),
        ("Raptor", Defaults(faction="orks"), "no faction"),
        ("Raptor", Defaults(budget=Decimal(-1)), "budget"),
    ],
    ids=range(10),
)
def test_refusals(text, defaults, reason):
    with pytest.raises(Unreadable, match=reason):
        read(text, defaults)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_card_is_taken_for_itself(edition):
    cards = bundle().cards(edition)
    names = [(name, c.id) for c in cards for name in (c.name.ru, c.name.en, *c.aliases)]
    found = read("\n".join(name for name, _ in names), Defaults(edition=edition))
    assert units(found) == [slug for _, slug in names]


def test_custom_namesakes():
    clan = Faction(f"{UUID(int=1)}/clan", Name("Клан", "Clan"))
    own = [custom("raptor", faction=clan), custom("raptor", pack=2)]
    original = replace(army("raptor", *own), faction=clan)
    text = write(evaluate(original))
    assert read(text, own_cards=own).armies == (original,)
    assert [bool(reading.taken) for reading in read(text).readings] == [True, False, False]
    assert len(read("Raptor", own_cards=own).readings[0].candidates) == 3


def test_an_export_may_be_added_to():
    assert units(read(write(evaluate(army("raptor"))) + "Локуст x2")) == ["raptor", *["locust"] * 2]


FRAGMENTS = st.sampled_from(
    [
        "Raptor",
        "бронит",
        "Лёгкая КП",
        "x",
        "2",
        "0",
        "2002",
        "(",
        ")",
        ",",
        "\n",
        "\t",
        " ",
        "бойца",
        "Полярис",
        "Итого: 1/",
        "Name: ",
        '"',
        "Bronepekhota 2002 · Polaris Empire\n",
        "1. Mortar — 3\n",
        "Gunner 9: [1.1]\n",
        "Troopers: ",
    ]
)


@given(st.lists(FRAGMENTS | st.text(max_size=5)).map("".join), st.sampled_from([Defaults(), OLD]))
def test_any_text_is_read_or_refused(text, defaults):
    try:
        found = read(text, defaults)
    except Unreadable:
        return
    evaluate(found.armies[0])


WORDS = st.text(max_size=20).map(storable) | st.sampled_from(["Raptor x2", 'a, "b"\n1. Helix — 5'])


def some_rows(size, least):
    return st.sets(st.integers(1, size), min_size=least).map(lambda rows: tuple(sorted(rows)))


@st.composite
def armies(draw):
    edition = EDITIONS[draw(st.sampled_from(list(EDITIONS)))]
    cards = bundle().cards(edition.key) + [None] * edition.has_plates
    entries = []
    for place, unit in enumerate(draw(st.lists(st.sampled_from(cards), max_size=6)), 1):
        entry = Entry(id=f"e{place}", statlist=unit, nickname=draw(WORDS), note=draw(WORDS))
        if unit is None:
            entry = replace(entry, plates=draw(st.integers(1, 999)))
        elif unit.size and edition.splits_squads:
            entry = replace(entry, troopers=draw(some_rows(unit.size, 1)))
        elif unit.chooses_weapons:
            entry = replace(entry, equipment=draw(some_rows(len(unit.arsenal), 0)))
        entries.append(replace(entry, price=unit and draw(st.none() | st.integers(0, 9999))))
    picks = st.sampled_from([None, *(Pick(e.id, row) for e in entries for row in e.fielded)])
    return Army(
        edition=edition.key,
        faction=draw(st.sampled_from(list(bundle().factions.values()))),
        name=draw(WORDS),
        vehicle_discount=draw(st.sampled_from([0, 30])),
        budget=draw(st.none() | st.decimals(0, 9999, places=2)),
        entries=tuple(
            replace(e, crew=tuple(draw(picks) for _ in range(edition.crew_need(e).count)))
            for e in entries
        ),
    )


def essence(original):
    entries = [
        (
            replace(e, troopers=e.fielded, equipment=e.mounted, crew=()),
            {seat: pick for seat, pick in enumerate(e.crew) if pick},
        )
        for e in original.entries
    ]
    return replace(original, entries=()), entries


@pytest.mark.parametrize("written_in", ["en", "ru"])
@given(original=armies(), read_in=st.sampled_from(["en", "ru"]))
def test_an_export_imports_back(original, written_in, read_in):
    with translation.override(written_in):
        text = write(evaluate(original))
    with translation.override(read_in):
        found = read(text)
    assert essence(found.armies[0]) == essence(original)
    assert not found.notes
    assert all(reading.taken for reading in found.readings)
