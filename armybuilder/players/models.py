from django.contrib.auth.models import AbstractUser
from django.db import models


class Player(AbstractUser):
    # A hash of the cookie's token: unlike a session, it outlives a new secret key.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True)

    @property
    def is_guest(self) -> bool:
        return self.guest_key is not None
