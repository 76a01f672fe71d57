"""Who plays in a league."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.leagues import quotas
from armybuilder.leagues.models import EveningGame, League, Member
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.season import Season
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition import nicknames
from armybuilder.tournaments.competition.access import organises
from armybuilder.tournaments.competition.boundary import Done, Stale, check_in_charge, update


def member_in(league: League, pk: int) -> Member:
    return nicknames.find(league, league.present, pk)


def add(league: League, player: str) -> None:
    """`player` is a name."""
    nicknames.check_new(league, player)
    league.members.create(name=player)


def add_many(league: League, names: Sequence[str]) -> Done:
    new, done = nicknames.sift(league, names)
    Member.objects.bulk_create(Member(league=league, name=name) for name in new)
    return done


def enter_self(league: League, by: Player, player: str) -> None:
    """An organiser needs no link to take a free nickname."""
    check_in_charge(league)
    roll, is_organiser = Roll(league), organises(league, by)
    if roll.held_by(by):
        return
    if league.entry_closed and not is_organiser:
        raise Refused(_("Entry is closed. Ask the organiser."))
    quotas.MEMBERSHIPS.admit(by, 1)
    row = roll.named(player)
    if not (row and is_organiser and not roll.holders(row.pk)):
        nicknames.check_own_choice(league, player)
        row = league.members.create(name=player)
    hand_to(row, by.pk)


def hand_to(row: Member, player: int) -> None:
    update(row, player_id=player, was_held=True)


def claim(league: League, by: Player, token: str) -> None:
    """Whoever held that member loses it."""
    row = nicknames.by_link(league.present, token)
    _release(league, row, but=by)
    hand_to(row, by.pk)


def leave(league: League, by: Player, entrant: int) -> Done | None:
    """The nickname and its games stay."""
    row = member_in(league, entrant)
    if row.player_id != by.pk:
        return None
    own = league.held_by(by).filter(pk__in=Roll(league).keys(row.pk))
    own.update(player=None, borrows_pack=False)
    return Done(_("You no longer play as %s.") % row, {"do": "claim", "token": row.token})


def renew_entry(league: League, entrant: int, seen: str, release: bool) -> Done:
    """With `release`, whoever holds the member loses it too."""
    row = member_in(league, entrant)
    done = nicknames.renew_link(row, seen)
    for each in Roll(league).family(row.pk):
        if each != row:
            update(each, token=new_token())
    if release:
        _release(league, row)
    return done


def _release(league: League, row: Member, but: Player | None = None) -> None:
    family = league.present.filter(pk__in=Roll(league).keys(row.pk))
    family.exclude(player=but).update(player=None, borrows_pack=False)


def rename(league: League, entrant: int, player: str, was: str) -> Done | None:
    """Another member's name makes the two one."""
    row, roll = member_in(league, entrant), Roll(league)
    nicknames.check_unrenamed(row, player, was)
    named = roll.named(player)
    if named is None or named == row:
        update(row, name=player)
        return None
    if row.merged_into_id:
        if roll.head[named.pk] == roll.head[row.pk]:
            return None
        raise Stale(row.name)
    if roll.head[named.pk] == row:  # one of its own names, which it now goes by
        update(named, merged_into=None)
        update(row, merged_into=named)
        return Done(_("“%(name)s” now goes by “%(other)s”.") % {"name": row, "other": named})
    return _merge(league, row, roll.head[named.pk])


def _merge(league: League, row: Member, head: Member) -> Done:
    names, keys = {"name": row, "other": head}, {row.pk, head.pk}
    if any({each.key for each in x.pair} == keys for x in Season(league).rows):
        message = _("“%(name)s” and “%(other)s” have played each other, so they cannot be one.")
        raise Refused(message % names)
    update(row, merged_into=head)
    return Done(
        _("“%(name)s” and “%(other)s” are now one member.") % names,
        {"do": "part", "entrant": row.pk},
    )


def part(league: League, entrant: int) -> Done | None:
    row = member_in(league, entrant)
    if row.merged_into_id is None:
        return None
    update(row, merged_into=None)
    return Done(_("“%s” is a separate member again.") % row)


def games_of(league: League, row: Member) -> QuerySet[EveningGame]:
    return league.games.filter(Q(one=row) | Q(other=row), removed_at=None)


def is_needed(league: League, row: Member) -> bool:
    """By a result, a tournament that counts, or another nickname."""
    return (
        any(game.winner for game in games_of(league, row))
        or row.matches.filter(stage__in=league.counted_stages, entrant__removed_at=None).exists()
        or row.merged_into_id is not None
        or row.parts.exists()
    )


def remove(league: League, entrant: int) -> Done:
    row = member_in(league, entrant)
    if is_needed(league, row):
        raise Refused(
            _("%s has games, a tournament or a second name here, so cannot be removed.") % row
        )
    update(row, removed_at=timezone.now())
    text = _("Removed: %s") % row
    if waiting := games_of(league, row).count():
        text += ". " + _("Their unconfirmed games go too (%d).") % waiting
    return Done(text, {"do": "put-back", "entrant": row.pk})


def put_back(league: League, entrant: int) -> None:
    row = nicknames.find(league, league.members.all(), entrant)
    if row.removed_at:
        nicknames.put_back(league, row)
