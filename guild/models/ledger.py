"""Every Requisition Token and Upgrade Point. Rows are never edited: mistakes are reversed."""

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from guild.ledger.rules.accounts import POINT_ACCOUNTS, SOURCES
from guild.ledger.rules.kinds import PostingKind
from guild.models.choices import choices
from guild.models.guild import Guild


class PostingQuerySet(models.QuerySet["Posting"]):
    def originals(self) -> "PostingQuerySet":
        """The postings that are not reversals.

        `Coalesce` keeps the query planner off the unique index on `reverses`. Given a plain
        `IS NULL`, SQLite chooses that index and scans nearly every posting on the server.
        """
        return self.alias(
            undoes=Coalesce("reverses", 0, output_field=models.BigIntegerField())
        ).filter(undoes=0)

    def standing(self) -> "PostingQuerySet":
        """Neither a reversal nor reversed."""
        return self.originals().filter(reversal=None)

    def newest_first(self) -> list["Posting"]:
        """Sorted here. Given `ORDER BY`, SQLite walks a guild's whole ledger by its numbers."""
        return sorted(self, key=lambda posting: -posting.number)


class Posting(models.Model):
    """Transfers that happened together, for one reason. A free purchase has no transfers."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="postings")
    number = models.PositiveIntegerField()
    # What may happen only once has a key that says so, such as "payout:4:1".
    key = models.CharField(max_length=60)
    kind = models.CharField(max_length=20, choices=choices(PostingKind))
    reason = models.TextField()
    # How many adventures had been posted, the journal entry, and the seat that acted.
    adventure = models.PositiveIntegerField()
    entry = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()
    # The number of the character whom it chiefly concerns.
    character = models.PositiveIntegerField(null=True, blank=True)
    # Whatever reversing its effect needs to know.
    details = models.JSONField(default=dict)
    reverses = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="reversal"
    )
    created = models.DateTimeField(default=timezone.now)

    objects = PostingQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint("guild", "number", name="one_posting_a_number"),
            models.UniqueConstraint("guild", "key", name="one_posting_a_key"),
        )
        indexes = (models.Index(fields=["guild", "adventure"]),)


class Transfer(models.Model):
    posting = models.ForeignKey(Posting, models.CASCADE, related_name="transfers")
    source = models.CharField(max_length=24)
    target = models.CharField(max_length=24)
    amount = models.BigIntegerField()
    memo = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.CheckConstraint(condition=Q(amount__gt=0), name="a_transfer_is_positive"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="a_transfer_moves"),
            models.CheckConstraint(
                condition=Q(source__in=POINT_ACCOUNTS, target__in=POINT_ACCOUNTS)
                | (~Q(source__in=POINT_ACCOUNTS) & ~Q(target__in=POINT_ACCOUNTS)),
                name="tokens_never_become_points",
            ),
        )


class Balance(models.Model):
    """The sum of an account's transfers, kept in step with them. An empty account has no row."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="balances")
    account = models.CharField(max_length=24)
    amount = models.BigIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint("guild", "account", name="one_balance_an_account"),
            models.CheckConstraint(
                condition=Q(amount__gte=0) | Q(account__in=SOURCES), name="nobody_is_in_debt"
            ),
        )
