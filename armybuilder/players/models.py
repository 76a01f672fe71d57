import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class Player(AbstractUser):
    REQUIRED_FIELDS = []  # no e-mail is collected

    # A hash of the cookie's token: unlike a session, it outlives a new secret key.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # The ids of what the player makes derive from it, so that a retry finds the first try.
    seed = models.UUIDField(default=uuid.uuid4, editable=False)
    told_of_accounts = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    @property
    def is_guest(self) -> bool:
        return self.guest_key is not None


class JoinedBrowser(models.Model):
    """A browser that a device link has let in. Its guest cookie opens this player's things."""

    key = models.CharField(max_length=64, primary_key=True)  # as `Player.guest_key`
    player = models.ForeignKey(Player, models.CASCADE, related_name="joined_browsers")
    stamp = models.CharField(max_length=64)  # of the password: a new one ends the way in

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_valid(self) -> bool:
        """A guest has no password, and must outlive a new secret key, which changes the stamp."""
        player = self.player
        return player.is_active and (
            player.is_guest or self.stamp == player.get_session_auth_hash()
        )


class DeviceLink(models.Model):
    """Lets one more browser in to a player's things."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash of the link's token
    player = models.ForeignKey(Player, models.CASCADE, related_name="device_links")
    stamp = models.CharField(max_length=64)  # of the password: a new one ends the link
    expires_at = models.DateTimeField()
    used_by = models.CharField(max_length=64, blank=True)  # tells a retry from another browser

    def __str__(self) -> str:
        return str(self.player)
