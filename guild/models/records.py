"""Denormalised history, so that reading a page of it costs the same however long it is."""

from django.db import models

from guild.ledger.rules.kinds import Topic
from guild.models.choices import choices
from guild.models.guild import Guild
from guild.models.ledger import Posting


class StatementLine(models.Model):
    """A posting as one holder sees it."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="statement_lines")
    posting = models.ForeignKey(Posting, models.CASCADE, related_name="lines")
    # A character's purse (with their pocket), a trust, the Guild's points, or "all" tokens.
    holder = models.CharField(max_length=24)
    change = models.BigIntegerField()
    balance = models.BigIntegerField()
    # Copied from the posting, so that each filter has an index.
    number = models.PositiveIntegerField()
    topic = models.CharField(max_length=12, choices=choices(Topic))
    adventure = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint("guild", "holder", "number", name="one_line_a_holder"),
        )
        indexes = (
            models.Index(fields=["guild", "holder", "topic", "number"]),
            models.Index(fields=["guild", "holder", "adventure", "number"]),
            models.Index(fields=["guild", "holder", "adventure", "topic", "number"]),
        )


class Milestone(models.Model):
    """How the guild stood when a party set out."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="milestones")
    adventure = models.PositiveIntegerField()
    wealth = models.BigIntegerField()
    reputation = models.PositiveIntegerField()
    best_level = models.PositiveSmallIntegerField()
    mean_level = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint("guild", "adventure", name="one_milestone_a_job"),)


class FormerName(models.Model):
    """What a member or a character was called, so that what was written then keeps that name."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="former_names")
    # Such as "seat:2" or "character:7".
    bearer = models.CharField(max_length=24)
    name = models.CharField(max_length=60)
    # The number of the entry that changed it.
    until = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("guild", "bearer", "until", name="one_name_a_time"),)
