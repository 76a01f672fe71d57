from django.db import models


class Tally(models.Model):
    """How often one address has done one thing in one period, across processes."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash, so no address is stored
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
