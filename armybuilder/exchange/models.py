from django.conf import settings
from django.db import models
from django.utils import timezone


class Import(models.Model):
    """An import that was begun: proof that a retry is a retry, and the way to undo it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    once = models.CharField(max_length=32)
    destination = models.TextField()  # the page that shows the result
    undo = models.JSONField(default=dict)  # emptied once it is used
    unfinished = models.CharField(max_length=64, blank=True)  # its file's digest, until all is in
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.destination

    @property
    def has_changed_packs(self) -> bool:
        before, after = self.undo["before"], self.undo["after"]
        return any(before[name] != after[name] for name in ("packs", "cards", "factions"))
