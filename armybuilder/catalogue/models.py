import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import limits
from rules import statlist as values
from rules.text import Name

BUNDLED = uuid.UUID(int=0)  # the pack that `fixtures/` fills


class Named(models.Model):
    name_ru = models.CharField(max_length=limits.NAME)
    name_en = models.CharField(max_length=limits.NAME)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Name:
        return Name(self.name_ru, self.name_en)


class Pack(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="packs",
        verbose_name=gettext_lazy("owner"),
    )
    name = models.CharField(max_length=limits.NAME)
    share_token = models.CharField(
        gettext_lazy("link code"), max_length=32, unique=True, null=True, blank=True
    )
    subscribers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="added_packs")
    edit_token = models.CharField(
        gettext_lazy("co-editors' link code"), max_length=32, unique=True, null=True, blank=True
    )
    editors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="edited_packs")
    # Made to hold a copied army's versions, which then replace only in the armies that use it.
    came_with_army = models.BooleanField(default=False)
    stamp = models.CharField(max_length=64, blank=True)  # of the fixtures, in the bundled pack
    deleted = models.BooleanField(default=False)  # its cards stay, for the rosters that use them

    # Of the player, in the answer of `browsing.packs_for`.
    is_co_editor = False
    is_only_lent = False

    class Meta:
        verbose_name = gettext_lazy("pack")
        verbose_name_plural = gettext_lazy("packs")

    def __str__(self) -> str:
        return _("Bundled cards") if self.pk == BUNDLED else self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])

    @property
    def is_set_aside(self) -> bool:
        """The player never chose it, so its versions replace only in the armies that use it."""
        return self.came_with_army or self.is_only_lent


class Faction(Named):
    """Never changed once used: a correction is a new row, and the old one stops being current."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="factions")
    slug = models.CharField(max_length=80)
    color = models.CharField(max_length=10)
    for_hire = models.BooleanField(default=False)
    allies = models.JSONField(default=list, blank=True)  # slugs of bundled factions
    current = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]

    @property
    def value(self) -> values.Faction:
        ref = self.slug if self.pack_id == BUNDLED else f"{self.pack_id}/{self.slug}"
        return values.Faction(
            ref, self.name, values.Color(self.color), self.for_hire, tuple(self.allies)
        )

    @staticmethod
    def fields_of(faction: values.Faction) -> dict[str, Any]:
        return {
            "name_ru": faction.name.ru,
            "name_en": faction.name.en,
            "color": faction.color,
            "for_hire": faction.for_hire,
            "allies": list(faction.allies),
        }


class Unit(models.Model):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="units")
    slug = models.CharField(max_length=80)
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "slug"], name="unit_slug_in_pack")]

    def __str__(self) -> str:
        return self.slug


class Statlist(Named):
    """One revision of a unit's card in one edition. Its figures never change."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="statlists")
    edition = models.CharField(max_length=4)
    revision = models.PositiveIntegerField()
    current = models.BooleanField(default=True)
    kind = models.CharField(max_length=10)
    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, related_name="statlists")
    source = models.CharField(max_length=10)
    provenance = models.JSONField(null=True, blank=True)  # of a bundled card, as in `fixtures/`
    # A curator's word on a bundled card, which outlasts what `fixtures/` says of it.
    judged = models.CharField(max_length=10, blank=True, default="")
    # The slug of the bundled card that it stands in for. No key: this site may lack that card.
    replaces = models.CharField(max_length=80, blank=True, default="")
    aliases = models.JSONField(default=list)
    figures = models.JSONField()  # as in a pack file, less the arsenal
    digest = models.CharField(max_length=32)  # of the whole card; the key of the parsed value
    # On all the revisions of a card that was moved or gave way to another, while none is current.
    moved_to = models.ForeignKey(
        Unit, models.SET_NULL, null=True, blank=True, related_name="moved_from"
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["unit", "edition", "revision"], name="one_revision"),
            models.UniqueConstraint(
                fields=["unit", "edition"], condition=models.Q(current=True), name="one_current"
            ),
        ]


class Equipment(Named):
    """One box of a card's arsenal."""

    statlist = models.ForeignKey(Statlist, models.CASCADE, related_name="arsenal")
    position = models.PositiveSmallIntegerField()
    figures = models.JSONField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["statlist", "position"], name="one_box")]


class Owned(models.Model):
    """How many of a unit a player has: whole squads, or machines. None is no row."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="owned")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="owned")
    count = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "unit"], name="owned_once")]

    def __str__(self) -> str:
        return f"{self.unit} ×{self.count}"


class Photo(models.Model):
    """A player's own painted model of a unit, as JPEGs with no metadata."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="photos",
        verbose_name=gettext_lazy("owner"),
    )
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="photos")
    # A new one for each picture.
    token = models.CharField(gettext_lazy("link code"), max_length=32, unique=True)
    small = models.BinaryField()
    card = models.BinaryField()

    class Meta:
        verbose_name = gettext_lazy("photo of a model")
        verbose_name_plural = gettext_lazy("photos of models")
        constraints = [models.UniqueConstraint(fields=["player", "unit"], name="one_photo")]

    def __str__(self) -> str:
        return str(self.unit)


class RemovedPhoto(models.Model):
    """Kept a short while, for Undo. No page or file shows it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="removed_photos"
    )
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="removed_photos")
    token = models.CharField(max_length=32, unique=True)
    small = models.BinaryField()
    card = models.BinaryField()
    removed_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.unit)
