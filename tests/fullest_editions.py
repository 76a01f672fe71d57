"""The fullest cards of every edition, in a player's pack, and an army of them."""

from dataclasses import replace
from uuid import UUID

from armybuilder.formats import pack_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import CardSet
from rules import limits
from rules.army import Army, Entry
from rules.edition2002 import statlists as of_2002
from rules.edition2005 import statlists as of_2005
from rules.edition2025 import statlists as of_2025
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.rulebook.statlists import HandWeapon
from rules.statlist import Faction, Fit, Kind, PriceOnlySquad, Statlist
from rules.text import Passage
from tests.fullest import BIG, fullest_army, name, wide

PACK = UUID(int=1)
FACTION = Faction(f"{PACK}/faction", name("faction"))
NOTE = wide("note", limits.NOTE)
PASSAGE = Passage(NOTE, NOTE)
ROWS = range(limits.ROWS)
FITS = tuple(Fit(name(f"fit{n}"), (n + 1,)) for n in ROWS)
SQUAD, VEHICLE = (entry.statlist.figures for entry in fullest_army().entries)
MACHINE = {"cost": limits.COST, "rank": 99, "fire_rate": 99, "hull": limits.GAUGE, "note": PASSAGE}


def _figures_2002():
    figures = dict.fromkeys(("speed", "range", "firepower", "leadership", "armor", "melee"), 99)
    troopers = tuple(of_2002.Trooper(**figures, ability=wide(f"skill{n}")) for n in ROWS)
    machine = dict.fromkeys(("rank", "fire_rate", "shot_cost", "repair_cost"), 99)
    machine |= {"ammo": limits.GAUGE, "note": PASSAGE}
    bonus = of_2002.Bonus(melee_armor=99, ammo=99, fire_rate=99, rank=99)
    bands = (of_2002.SpeedBand(damage_from=n, damage_to=n, speed=99) for n in range(limits.GAUGE))
    return {
        "squad": of_2002.Squad(rank=99, troopers=troopers, note=PASSAGE),
        "vehicle": of_2002.Vehicle(
            **machine,
            maneuver_cost=99,
            armor=of_2002.Armor(front=99, side=99, rear=99),
            destroyed_at=limits.GAUGE,
            speed=tuple(bands),
            arsenal=tuple(of_2002.Gear(name=name(f"gear{n}"), adds=bonus) for n in ROWS),
            fits=FITS,
        ),
        "gun": of_2002.Gun(**machine, firing_crew=6, movement_crew=6),
    }


def _figures_2005():
    return {
        "squad": replace(SQUAD, note=PASSAGE),
        "vehicle": replace(VEHICLE, fits=FITS, note=PASSAGE),
        "gun": of_2005.Gun(**MACHINE, ammo=limits.GAUGE, arsenal=VEHICLE.arsenal),
    }


def _figures_2025():
    arsenal = tuple(of_2025.Weapon(**vars(x), ammo=limits.GAUGE, burst=99) for x in VEHICLE.arsenal)
    return {
        "squad": of_2025.Squad(cost=limits.COST, troopers=SQUAD.troopers, note=PASSAGE),
        "vehicle": of_2025.Vehicle(**MACHINE, speed=VEHICLE.speed, arsenal=arsenal),
        "gun": of_2025.Gun(**MACHINE, arsenal=arsenal),
        "hero": of_2025.Squad(
            cost=limits.COST,
            troopers=SQUAD.troopers[:1],
            hero=True,
            lives=limits.LIVES,
            swaps=99,
            weapons=tuple(
                HandWeapon(name=name(f"arm{n}"), range=BIG, power=BIG, melee=99) for n in ROWS
            ),
        ),
    }


FIGURES = {"2002": _figures_2002, "2005": _figures_2005, "2025": _figures_2025}


def fullest_cards(edition):
    """Each one's id says what it is."""
    priced = PriceOnlySquad(price_only=True, cost=limits.COST, rank=99, size=limits.ROWS)
    return [
        Statlist(id=key, edition=edition, name=name(key), figures=x, faction=FACTION, pack=PACK)
        for key, x in (FIGURES[edition]() | {"priced": priced}).items()
    ]


def pack_file(*, corrected=False):
    """Once corrected, it makes the vehicles in an army out of date."""
    cards = [card for edition in EDITIONS for card in fullest_cards(edition)]
    if corrected:
        cards = [_corrected(card) if card.kind is Kind.VEHICLE else card for card in cards]
    return pack_json.write(CardSet(PACK, wide("pack"), (FACTION,), tuple(cards)))


def _corrected(card):
    arsenal = tuple(replace(item, name=name(f"new{n}")) for n, item in enumerate(card.arsenal))
    return replace(card, figures=replace(card.figures, rank=98, arsenal=arsenal), revision=2)


def army_file(edition):
    """The fullest cards, whose entries have their ids; twins; and bundled cards to make twelve."""
    cards = fullest_cards(edition)
    entries = [Entry(id=x.id, statlist=x, nickname=wide(x.id), note=NOTE) for x in cards]
    entries += [Entry(id=f"twin{n}", statlist=cards[1]) for n in (1, 2)]
    if EDITIONS[edition].has_plates:
        entries.append(Entry(id="plates", plates=limits.PLATES))
    bundled = [revisions[0] for (of, _), revisions in bundle().revisions.items() if of == edition]
    entries += [Entry(id=card.id, statlist=card) for card in bundled[: 12 - len(entries)]]
    return _file(edition, entries, limits.BUDGET)


def unfinished_army_file(edition):
    """It has room for just one more of the fullest squad."""
    squad = Entry(id="squad", statlist=fullest_cards(edition)[0])
    cost = evaluate(Army(edition=edition, faction=FACTION, entries=(squad,))).total
    return _file(edition, [squad], 2 * cost)


def _file(edition, entries, budget):
    army = Army(
        edition=edition, faction=FACTION, name=wide("army"), budget=budget, entries=tuple(entries)
    )
    return roster_json.write(evaluate(army))
