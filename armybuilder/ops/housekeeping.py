"""Forgets what has expired, and what Undo no longer reaches."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from armybuilder.catalogue import photos
from armybuilder.catalogue.models import RemovedPhoto
from armybuilder.curation import photos as card_photos
from armybuilder.curation.models import Receipt
from armybuilder.leagues.writer import organising as leagues
from armybuilder.players import joined
from armybuilder.players.models import DeviceLink
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.bulk import delete_in_batches
from armybuilder.site.models import Tally
from armybuilder.tournaments.writer import organising

UNDO_LASTS = timedelta(days=30)


def tidy() -> None:
    now = timezone.now()
    lifecycle.forget_before(now - UNDO_LASTS)
    organising.forget_before(now - UNDO_LASTS)
    leagues.forget_before(now - UNDO_LASTS)
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    delete_in_batches(Tally.objects.filter(ends_at__lt=now))
    delete_in_batches(DeviceLink.objects.filter(expires_at__lt=now))
    joined.forget_lapsed()
    delete_in_batches(RemovedPhoto.objects.filter(removed_at__lt=now - photos.UNDO_LASTS))
    delete_in_batches(card_photos.spare().filter(stored_at__lt=now - card_photos.SPARE_LASTS))
    delete_in_batches(Receipt.objects.filter(made_at__lt=now - UNDO_LASTS))
