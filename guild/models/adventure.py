"""An adventure, from the posting of its briefing."""

from django.db import models

from guild.adventure.rules.phases import AdventurePhase
from guild.models.choices import choices
from guild.models.guild import Guild
from guild.models.roster import Character
from guild.roster.rules.fates import Fate


class Adventure(models.Model):
    guild = models.ForeignKey(Guild, models.CASCADE, related_name="history")
    number = models.PositiveIntegerField()
    # The seat that runs it.
    gm = models.PositiveIntegerField()
    # The seat that wrote it, which gets it back if it is withdrawn.
    author = models.PositiveIntegerField(null=True, blank=True)
    # The seats that have said that they send nobody.
    staying_home = models.JSONField(default=list)
    phase = models.CharField(
        max_length=12, choices=choices(AdventurePhase), default=AdventurePhase.BRIEFING.value
    )
    title = models.CharField(max_length=80)
    rating = models.PositiveSmallIntegerField()
    # JSON: the briefing as posted, and what the debriefing has recorded.
    briefing = models.TextField()
    report = models.TextField(blank=True)
    # JSON: where its author keeps its scenes. Empty if it has none.
    outline = models.TextField(blank=True)
    # JSON: the payout as it was paid. Empty until the first payment.
    payout = models.TextField(blank=True)
    # How many times it has been paid. More than once, if it was reopened.
    payments = models.PositiveSmallIntegerField(default=0)
    # The number of the table's game in which it was played.
    game = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint("guild", "number", name="one_adventure_a_number"),)


class PartyMember(models.Model):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="party")
    character = models.ForeignKey(Character, models.CASCADE, related_name="outings")
    # Clockwise from the GM's left; reinforcements come last.
    position = models.PositiveSmallIntegerField(default=0)
    # None until it is paid.
    advance = models.PositiveIntegerField(null=True, blank=True)
    # The tokens to take along. Unless their player says otherwise, that is the advance.
    carried = models.PositiveIntegerField(null=True, blank=True)
    # The GM lets them go despite the briefing's restrictions.
    waived = models.BooleanField(default=False)
    # How the job left them.
    fate = models.CharField(
        max_length=10,
        choices=choices(each for each in Fate if each != Fate.UNDRAFTED),
        default=Fate.ALIVE.value,
    )

    class Meta:
        constraints = (models.UniqueConstraint("adventure", "character", name="one_place_a_job"),)


class Responsibility(models.Model):
    holder = models.ForeignKey(PartyMember, models.CASCADE, related_name="responsibilities")
    # Unique within its adventure.
    number = models.PositiveIntegerField()
    # Its number in the guild's deck, unless it was written fresh.
    card = models.PositiveIntegerField(null=True, blank=True)
    name = models.CharField(max_length=60)
    paid_if = models.TextField(blank=True)
    asks = models.TextField(blank=True)
    bonus = models.PositiveIntegerField()
    done = models.BooleanField(default=True)
