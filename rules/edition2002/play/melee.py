"""The melee table."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from rules.battle import _telling, common
from rules.battle._throws import Roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, ActorId, TrooperId, UnitId
from rules.battle.table import Table
from rules.edition2002 import combat, odds
from rules.edition2002.combat import Fate, Fight
from rules.edition2002.play import _figures, harm, pieces, turns
from rules.edition2002.play.attacks import pick_facing
from rules.statlist import Kind


@dataclass(frozen=True)
class Party:
    actor: ActorId
    name: str
    score: int
    rides: bool
    troopers: list[TrooperId] = field(default_factory=list)  # or the pilot
    contact: list[TrooperId] = field(default_factory=list)


@only_for(Kind.SQUAD, Kind.VEHICLE)
def fight(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.actor_for(t, unit)
    turns.give(t, actor, "fight", 1)
    foes: list[ActorId] = []
    for side in t.others(pieces.side_of(t, actor)):
        foes += pieces.formations(t, side)
        foes += [unit for unit in t.machines(side) if t.kind(unit) is Kind.VEHICLE]
    options = [(foe, pieces.name(t, foe)) for foe in foes]
    target = t.pick(
        "target", _("Target"), [*options, (UNLISTED, _("Someone not listed"))], chips=True
    )
    ours = _party(t, actor, "ours", touching=True)
    theirs = _party(t, target, "theirs", touching=not ours.rides)
    plates = (
        t.number("plates", _("Plates of cover"), 0, most=999)
        if ours.rides and not theirs.rides
        else 0
    )
    kind = combat.fight_between(ours.rides, theirs.rides, plates=plates)
    if kind is Fight.IN_COVER:
        theirs = replace(theirs, score=plates)
        owner = None if target == UNLISTED else pieces.side_of(t, target)
        held = sum(t.plates[stack] for stack in t.units(None, side=owner))
        t.object_if(
            target != UNLISTED and plates > held, _("Plates standing: %(held)d."), held=held
        )
    t.remark(kind.label)
    if kind is not Fight.IN_THE_OPEN:
        margins = odds.roll_off(ours.score - theirs.score)
        chance = margins.chance(lambda margin: margin > 0)
        hopeless = _("No chance: the defender's score is too far ahead")
        t.forecast(_("Chance that the attacker wins") if chance else hopeless, chance)
    t.confirm(rolls=True)

    t.say(_("%(who)s attacks %(target)s."), who=ours.name, target=theirs.name)
    _telling.open_attack(t, Roller(ours.name), theirs.name, _("Melee"))
    won_by = 1 if kind is Fight.IN_THE_OPEN else _roll_off(t, ours.score, theirs)
    fates = combat.fates(kind, won_by, len(ours.troopers))
    for party, fate in zip((ours, theirs), fates, strict=True):
        _meet(t, party, fate, plates)


def _party(t: Table, actor: ActorId, key: str, *, touching: bool) -> Party:
    if actor == UNLISTED:
        score = t.number("score", _("Score"), 12, most=9999)
        return Party(actor, _("the target"), score, t.flag("rides", _("Vehicle")))
    name = pieces.name(t, actor)
    troopers = pieces.members(t, actor) if pieces.is_formation(actor) else t.crew(actor)
    score = _figures.infantry_score(t, troopers)
    if pieces.is_formation(actor):
        # Named after the formation, so that choosing another starts afresh.
        options = t.named(troopers) if touching else ()
        contact = t.picks(f"contact-{actor}", _("In contact"), options, troopers)
        t.require(contact or not options, _("Choose at least one."))
        return Party(actor, name, score, False, troopers, contact)
    armor, equipment = pick_facing(t, actor, key), _figures.melee_armor(t, actor)
    score = combat.vehicle_score(score, armor, equipment, t.damage[actor])
    return Party(actor, name, score, True, troopers)


def _roll_off(t: Table, attack: int, defender: Party) -> int:
    won_by, defence = 0, defender.score
    while not won_by:
        [roll] = t.roll(_("Attacker"), combat.DIE)
        [against] = t.roll(_("Defender"), combat.DIE, by=Roller(defender.name))
        won_by = combat.margin(roll, attack, against, defence)
        wins = won_by > 0 if won_by else None
        _telling.judge_contest(t, roll + attack, against + defence, attacker_wins=wins)
        t.say(
            f"({roll}) + {attack} = {roll + attack} : ({against}) + {defence} = {against + defence}"
        )
    t.say(_("The attacker wins.") if won_by > 0 else _("The defender wins."))
    _telling.add_to_headline(t, t.words[-1])
    return won_by


def _meet(t: Table, party: Party, fate: Fate, plates: int) -> None:
    if party.actor == UNLISTED:
        _tell_unlisted(t, party, fate)
        return
    vehicle = None if pieces.is_formation(party.actor) else party.actor
    if vehicle and fate.damage:
        harm.damage(t, vehicle, fate.damage)
    if fate.cover_falls:
        harm.lose_plates(t, pieces.side_of(t, party.actor), plates)
    for who in party.contact if fate.contact_dies else ():
        common.kill(t, who)
    saving = [
        who
        for who in party.troopers
        if (
            fate.pilot_saves
            if party.rides
            else fate.contact_saves
            if who in party.contact
            else fate.others_save
        )
    ]
    harm.save(t, saving)
    if (
        fate.retreats
        and not (vehicle and t.is_wreck(vehicle))
        and any(not t.dead[who] for who in party.troopers)
    ):
        _telling.advise(t, _("%(who)s falls back a step."), who=pieces.name(t, party.actor))


def _tell_unlisted(t: Table, party: Party, fate: Fate) -> None:
    """Its own player does to it what the app would."""
    t.report.is_attack, t.report.unlisted_damage = False, fate.damage
    if fate.damage:
        t.say(_("Damage") + f": {fate.damage}.")
    on_foot = not party.rides
    for happens, words in (
        (fate.cover_falls, _("The target's cover is destroyed.")),
        (on_foot and fate.contact_dies, _("The target's troopers in contact die.")),
        (on_foot and fate.contact_saves, _("The target's troopers in contact roll saves.")),
        (on_foot and fate.others_save, _("The target's other troopers roll saves.")),
        (party.rides and fate.pilot_saves, _("The target's pilot rolls a save.")),
        (fate.retreats, _("The target falls back a step.")),
    ):
        if happens:
            _telling.advise(t, words)
