"""What a player has, in words: to ask before a merge, and to tell of it afterwards."""

from django.db.models import QuerySet
from django.utils.translation import ngettext

from armybuilder.catalogue.models import Photo
from armybuilder.leagues.access import leagues_of
from armybuilder.players.models import Player
from armybuilder.rosters.listing import listed_armies

NAMED = 3


def yielded_photos(heir: Player, guest: Player | None) -> QuerySet[Photo]:
    """A unit has one photo, so a merge puts the guest's in the place of these."""
    return heir.photos.filter(unit__in=Photo.objects.filter(player=guest).values("unit"))


def counted(player: Player | None, merging: Player | None = None) -> str:
    """As “2 armies, 1 battle”, less what gives way to a `merging` guest's. It may be empty."""
    if player is None:
        return ""
    armies = listed_armies(player).count()
    frozen = player.frozen.filter(revoked=False).count()
    packs = sum(x.filter(deleted=False).count() for x in (player.packs, player.edited_packs))
    battles = player.sides.filter(listed=True).order_by().values("battle").distinct().count()
    rows = (player.organising, player.entered)
    running = (each.filter(tournament__deleted_at=None) for each in rows)
    tournaments = len({pk for each in running for pk in each.values_list("tournament", flat=True)})
    leagues = leagues_of(player).count()
    photos = player.photos.count() - yielded_photos(player, merging).count()
    suggestions = player.suggestions.count()
    kinds = [
        (armies, ngettext("%d army", "%d armies", armies)),
        (frozen, ngettext("%d frozen list", "%d frozen lists", frozen)),
        (packs, ngettext("%d pack", "%d packs", packs)),
        (battles, ngettext("%d battle", "%d battles", battles)),
        (tournaments, ngettext("%d tournament", "%d tournaments", tournaments)),
        (leagues, ngettext("%d league", "%d leagues", leagues)),
        (photos, ngettext("%d photo", "%d photos", photos)),
        (suggestions, ngettext("%d suggestion", "%d suggestions", suggestions)),
    ]
    return ", ".join(words % count for count, words in kinds if count)


def latest_armies(player: Player | None) -> list[str]:
    """Enough names to know one's own by."""
    if player is None:
        return []
    rosters = list(listed_armies(player).select_related("faction")[: NAMED + 1])
    names = dict.fromkeys(map(str, rosters[:NAMED]))  # unnamed ones all read as their faction
    return [*names, "…"] if len(rosters) > NAMED else list(names)
