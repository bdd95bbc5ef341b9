"""Motions, shopping baskets, and edits to the house rules."""

from django.db import models

from guild.headquarters.rules.documents import Document
from guild.headquarters.rules.motions import MotionKind
from guild.models.choices import choices
from guild.models.guild import Guild
from guild.models.roster import Character


class Motion(models.Model):
    """A proposal, request or dispute that awaits a decision. It is deleted once it has one."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="motions")
    # The number of the entry that raised it.
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=choices(MotionKind))
    # The upgrade's key, the item or the question.
    subject = models.TextField()
    seat = models.PositiveIntegerField()
    # The number of the character who would borrow.
    character = models.PositiveIntegerField(null=True, blank=True)
    # Lists of seats.
    involved = models.JSONField(default=list)
    ayes = models.JSONField(default=list)
    noes = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint("guild", "number", name="one_motion_a_number"),)


class Basket(models.Model):
    """What a character is about to buy from the Stores."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="basket")
    # JSON, as text, to keep its order.
    contents = models.TextField()


class Amendment(models.Model):
    """An edit to one of the guild's own content files."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="amendments")
    # The number of the entry that made it.
    number = models.PositiveIntegerField()
    # The field of `Guild`, and what it held.
    document = models.CharField(max_length=20, choices=choices(Document))
    before = models.TextField(blank=True)
    summary = models.TextField()
    why = models.TextField(blank=True)
    seat = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint("guild", "document", "number", name="one_amendment_a_number"),
        )
