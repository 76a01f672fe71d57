import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models


class Player(AbstractUser):
    REQUIRED_FIELDS = []  # no e-mail is collected

    # A hash of the cookie's token: unlike a session, it outlives a new secret key.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # The ids of what the player makes derive from it, so that a retry finds the first try.
    seed = models.UUIDField(default=uuid.uuid4, editable=False)
    told_of_accounts = models.BooleanField(default=False)

    @property
    def is_guest(self) -> bool:
        return self.guest_key is not None
