"""Characters, and the drafts that they come from."""

from django.db import models

from guild.models.choices import choices
from guild.models.guild import Guild
from guild.roster.rules.fates import Fate


class Character(models.Model):
    guild = models.ForeignKey(Guild, models.CASCADE, related_name="characters")
    number = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()
    # Copied from the sheet whenever it is saved, so that lists need not read sheets.
    name = models.CharField(max_length=60)
    level = models.PositiveSmallIntegerField(default=1)
    fate = models.CharField(max_length=10, choices=choices(Fate), default=Fate.ALIVE.value)
    # Their player has settled on a name.
    named = models.BooleanField(default=False)
    # How many adventures had been paid for when they joined, and posted when they died or left.
    joined = models.PositiveIntegerField(default=0)
    left = models.PositiveIntegerField(null=True, blank=True)
    last_words = models.TextField(blank=True)
    # The seats that agree to their dismissal, once their player has asked for it.
    dismissal = models.JSONField(default=list)
    # JSON, as text: PostgreSQL's own JSON type would reorder the keys.
    sheet = models.TextField()
    # They were copied in, and not drafted.
    from_paper = models.BooleanField(default=False)
    # What looked odd when their sheet was last copied in or corrected.
    remarks = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint("guild", "number", name="one_character_a_number"),)
        indexes = (models.Index(fields=["guild", "fate", "left", "number"]),)


class Correction(models.Model):
    """A change to a character's sheet that the rules did not make. It is never edited."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="corrections")
    # The number of its entry in the journal.
    number = models.PositiveIntegerField()
    # The name of whoever made it, as it was then.
    by = models.CharField(max_length=60)
    # How many adventures had been paid for.
    downtime = models.PositiveIntegerField()
    why = models.TextField()
    # JSON: each box of the form, before and after.
    changes = models.TextField()


class Draft(models.Model):
    """The latest draft. It is kept until the next departure, so that picks can be undone."""

    guild = models.OneToOneField(Guild, models.CASCADE, related_name="draft")
    # The number of the entry that dealt it.
    number = models.PositiveIntegerField()
    # JSON: the turns, and the picks so far.
    state = models.TextField()


class Rookie(models.Model):
    """An applicant. A draft rolls all that it could need at once, so that nothing is redealt.

    One who has not yet been on the table has no skills or gear.
    """

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="rookies")
    position = models.PositiveIntegerField()
    sheet = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint("draft", "position", name="one_rookie_a_position"),)
