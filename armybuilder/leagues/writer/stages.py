"""The tournaments that count in a league, and who their entrants are."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.leagues import matching
from armybuilder.leagues.models import League, Member, Stage
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.writer import members
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments import quotas
from armybuilder.tournaments.competition import boundary, nicknames, running
from armybuilder.tournaments.competition.access import offered_pack, organised_by
from armybuilder.tournaments.competition.boundary import Done, Stale, update
from armybuilder.tournaments.followers import Follower
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.writer.lookups import entrant_in
from rules import limits

NEW, NOBODY = "new", "nobody"  # in place of a member's key


def start(
    league: League, by: Player, key: str, fields: Mapping[str, Any], ticked: Collection[int]
) -> None:
    """A new tournament, which the league's organisers run. Members hold their entries at once."""
    roll = Roll(league)
    if not {*ticked} <= roll.rows.keys():
        raise Stale(_("the members"))
    fields = {**fields, "pack": offered_pack(league)}
    tournament = running.found(Tournament, quotas.TOURNAMENTS, by, key, fields)[0]
    for helper in {*league.organisers.values_list("player", flat=True)} - {by.pk}:
        tournament.organisers.create(player_id=helper)
    stage, chosen = _stage(league, tournament), {roll.head[pk] for pk in ticked}
    nicknames.check_room(tournament, len(chosen))
    for member in (each for each in roll.members if each in chosen):
        entrant = tournament.entrants.create(name=member.name, player=_holder(roll, member))
        stage.matches.create(entrant=entrant, member=member)


def _holder(roll: Roll, member: Member) -> Player | None:
    """One who can enter no more tournaments is entered by name."""
    holder = next((each.player for each in roll.family(member.pk) if each.player), None)
    try:
        if holder:
            quotas.ENTERED.check(holder, 1)
    except Full:
        return None
    return holder


def _stage(league: League, tournament: Tournament) -> Stage:
    """A deleted tournament keeps its room, as it may be restored."""
    if league.stages.filter(removed_at=None).count() >= limits.LEAGUE_TOURNAMENTS:
        raise Refused(_("A league holds at most %d tournaments.") % limits.LEAGUE_TOURNAMENTS)
    return league.stages.update_or_create(tournament=tournament, defaults={"removed_at": None})[0]


def join(league: League, by: Player, tournament: UUID) -> Done | None:
    if league.counted_stages.filter(tournament=tournament).exists():
        return None
    found = organised_by(Tournament, by).filter(pk=tournament).first()
    if found is None:
        raise Refused(_("Only someone who organises both can add a tournament to a league."))
    stage = _stage(league, found)
    for each in stage.matches.filter(member__removed_at__isnull=False, made_member=True):
        with suppress(Refused):  # its name has been taken, so the entrant is matched afresh
            nicknames.put_back(league, each.member)
    tally = _settle(stage, set(found.present.values_list("pk", flat=True)))
    text = _("“%s” now counts in the league.") % found
    if tally[NEW]:
        text += " " + _("New members: %d.") % tally[NEW]
    if tally[NOBODY]:
        text += " " + _("Players in doubt, for you to match: %d.") % tally[NOBODY]
    if found.edition != league.edition:
        text += " " + _("This tournament plays the %s edition.") % found.edition
    return Done(text, {"do": "take-out", "tournament": found.pk})


def take_out(league: League, by: Player, tournament: UUID) -> Done | None:
    """The members that it brought go too, unless they have done more since."""
    if (stage := league.counted_stages.filter(tournament=tournament).first()) is None:
        return None
    update(stage, removed_at=timezone.now())
    brought = stage.matches.filter(made_member=True).values("member")
    for member in league.present.filter(pk__in=brought):
        _drop_if_unused(league, member)
    may_undo = organised_by(Tournament, by).filter(pk=tournament).exists()
    undo = {"do": "join", "tournament": tournament} if may_undo else {}
    return Done(_("“%s” no longer counts in the league.") % stage, undo)


def _settle(stage: Stage, entrants: Collection[int]) -> Counter[str]:
    """Matches those of them who are in no doubt. It counts the new, and those left in doubt."""
    league, tally = stage.league, Counter[str]()
    roll = Roll(league)
    room = limits.MEMBERS - len(roll.rows)
    for entrant, member, candidates in matching.unmatched(stage, roll):
        if entrant.pk not in entrants:
            continue
        if member:
            _store(stage, entrant, member)
        elif candidates or tally[NEW] >= room:
            tally[NOBODY] += 1
        else:
            _store(stage, entrant, league.members.create(name=entrant.name), is_new=True)
            tally[NEW] += 1
    _pass_holders(stage, entrants)
    return tally


def _store(stage: Stage, entrant: Entrant, member: Member, *, is_new: bool = False) -> None:
    fields = {"member": member, "made_member": is_new}
    stage.matches.update_or_create(entrant=entrant, defaults=fields)


def _unheld(stage: Stage, entrants: Collection[int]) -> QuerySet[Any]:
    own = stage.matches.filter(entrant__in=entrants, entrant__player__isnull=False)
    return own.filter(member__was_held=False, member__removed_at=None)


def _pass_holders(stage: Stage, entrants: Collection[int]) -> None:
    """Whoever holds an entry needs no second link for a member that nobody has ever held."""
    roll = Roll(stage.league)
    busy = {each.player_id for each in roll.rows.values()}
    for each in _unheld(stage, entrants).select_related("entrant", "member"):
        is_free = not any(x.was_held for x in roll.family(each.member_id))
        if is_free and each.entrant.player_id not in busy:
            members.hand_to(each.member, each.entrant.player_id)
            busy.add(each.entrant.player_id)


def match(league: League, stage: int, entrant: int, member: str, was: str) -> Done | None:
    """`member` is a key, `NEW` or `NOBODY`. `was` is whom the page showed."""
    if (found := league.counted_stages.filter(pk=stage).first()) is None:
        raise Refused(_("That tournament is no longer in the league."))
    row, roll = entrant_in(found.tournament, entrant), Roll(league)
    before = found.matches.filter(entrant=row, member__in=roll.rows).first()
    now = str(roll.head[before.member_id].pk) if before else NOBODY
    if member == now or (member == NEW and before and before.made_member):
        return None
    if was not in ("", now):
        raise Stale(row.name)
    found.matches.filter(entrant=row).delete()
    if before and before.made_member:
        _drop_if_unused(league, before.member)
    if member == NOBODY:
        return None
    chosen = _new_member(league, row.name) if member == NEW else _key_to_member(league, member)
    _store(found, row, chosen, is_new=member == NEW)
    if member == NEW:
        _pass_holders(found, [row.pk])
    text = _("“%(name)s” counts as the member “%(other)s”.") % {"name": row, "other": chosen}
    undo = {"do": "match", "stage": stage, "entrant": entrant, "member": now}
    return Done(text, undo | {"was": Roll(league).head[chosen.pk].pk})


def _drop_if_unused(league: League, member: Member) -> None:
    games = league.games.filter(Q(one=member) | Q(other=member), removed_at=None)
    if not (games.exists() or members.is_needed(league, member)):
        update(member, removed_at=timezone.now())


def _key_to_member(league: League, key: str) -> Member:
    """An Undo may name one that went when its entrant was matched to another."""
    members.put_back(league, int(key))
    return members.member_in(league, int(key))


def _new_member(league: League, name: str) -> Member:
    """A namesake gets a number."""
    nicknames.check_room(league, 1)
    taken = nicknames.taken(league.present)
    names = (name if n == 1 else f"{name[: limits.NAME - 10]} ({n})" for n in count(1))
    return league.members.create(name=next(x for x in names if nicknames.spelling(x) not in taken))


def _catch_up(tournament: Tournament) -> None:
    """An entrant who came after the tournament joined is matched once they are paired."""
    for stage in tournament.stages.filter(removed_at=None, league__deleted_at=None):
        with suppress(Refused):  # the league has just been deleted
            boundary.apply(stage.league, new_token(), partial(_settle_paired, stage))


def _settle_paired(stage: Stage) -> None:
    if stage.league.counted_stages.filter(pk=stage.pk).exists():
        _settle(stage, matching.paired(stage))


def _counted_for(player: Player) -> QuerySet[Any]:
    stages = Stage.objects.filter(removed_at=None, league__in=organised_by(League, player))
    return stages.values("tournament")


FOLLOWER = Follower(catch_up=_catch_up, counted_for=_counted_for)
