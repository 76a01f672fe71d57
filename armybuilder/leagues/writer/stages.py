"""The tournaments that count in a league, and who their entrants are."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.leagues import matching
from armybuilder.leagues.models import League, Member, Stage
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.writer import members
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.site.changes import Refused
from armybuilder.tournaments import quotas
from armybuilder.tournaments.competition import nicknames, running
from armybuilder.tournaments.competition.access import offered_pack, organised_by
from armybuilder.tournaments.competition.boundary import Done, Stale, update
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
        _store(stage, entrant, member)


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
            _store(stage, entrant, new := league.members.create(name=entrant.name), is_new=True)
            _pass_holder(league, entrant, new)
            tally[NEW] += 1
    return tally


def _store(stage: Stage, entrant: Entrant, member: Member, *, is_new: bool = False) -> None:
    fields = {"member": member, "name": entrant.name, "made_member": is_new}
    stage.matches.update_or_create(entrant=entrant, defaults=fields)


def _pass_holder(league: League, entrant: Entrant, member: Member) -> None:
    """To a member that nobody has ever held. Typing its name into a tournament is not enough."""
    if entrant.player is None or league.held_by(entrant.player).exists():
        return
    if not (
        member.was_held or member.merged_into_id or member.parts.filter(was_held=True).exists()
    ):
        members.hand_to(member, entrant.player.pk)


def match(league: League, stage: int, entrant: int, member: str, was: str) -> Done | None:
    """`member` is a key, `NEW` or `NOBODY`. `was` is whom the page showed."""
    if (found := league.counted_stages.filter(pk=stage).first()) is None:
        raise Refused(_("That tournament is no longer in the league."))
    row, roll = entrant_in(found.tournament, entrant), Roll(league)
    before = found.matches.filter(entrant=row, member__in=roll.rows).first()
    matched = matching.standing(found.matches.all(), roll)
    now = str(roll.head[matched[row.pk]].pk) if row.pk in matched else NOBODY
    if member == now or (member == NEW and now != NOBODY and before and before.made_member):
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
    _pass_holder(league, row, chosen)
    text = _("“%(name)s” counts as the member “%(other)s”.") % {"name": row, "other": chosen}
    head = roll.head.get(chosen.pk, chosen)
    if any(roll.head[pk] == head for key, pk in matched.items() if key != row.pk):
        text += " " + _("So does another player of this tournament.")
    undo = {"do": "match", "stage": stage, "entrant": entrant, "member": now, "was": head.pk}
    return Done(text, undo)


def _drop_if_unused(league: League, member: Member) -> None:
    if not (members.games_of(league, member).exists() or members.is_needed(league, member)):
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


def settle_paired(stage: Stage) -> None:
    """An entrant who came after the tournament joined is matched once they are paired."""
    _settle(stage, matching.paired(stage))


def follow_claim(stage: Stage, entrant: int) -> None:
    """The private link of an entry is as good as its member's."""
    roll = Roll(stage.league)
    if member := matching.standing(stage.matches.filter(entrant=entrant), roll).get(entrant):
        _pass_holder(stage.league, entrant_in(stage.tournament, entrant), roll.rows[member])
