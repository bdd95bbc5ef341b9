"""A table, and the secrets that lead to it."""

import secrets
import uuid

from django.db import models
from django.utils import timezone

# No vowels, so no words; and nothing that reads as something else from across a room.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ34679"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_slug() -> str:
    return secrets.token_hex(6)


def new_key() -> str:
    return secrets.token_hex(16)


class TableQuerySet(models.QuerySet["Table"]):
    def open(self) -> "TableQuerySet":
        return self.filter(status=Table.Status.OPEN)

    def whole(self) -> "TableQuerySet":
        return self.exclude(status__in=(Table.Status.IMPORTING, Table.Status.ERASING))


class Table(models.Model):
    """A group and its lasting join link. It outlives its games."""

    class Status(models.TextChoices):
        OPEN = "open"
        # Closed to everyone, and kept until the host says otherwise.
        ARCHIVED = "archived"
        # Closed to everyone, and erased when its grace period ends.
        DELETED = "deleted"
        # These two have only some of their rows, so they are not even listed.
        IMPORTING = "importing"
        ERASING = "erasing"

    # In URLs and cookie names. Knowing it grants nothing.
    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    # Shared by every copy of the table, on any server.
    lineage = models.UUIDField(default=uuid.uuid4, db_index=True)
    name = models.CharField(max_length=60)
    # The key of the game or campaign played here.
    kind = models.CharField(max_length=20)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    screen_key = models.CharField(max_length=32, unique=True, default=new_key)
    # The number of the seat that holds the GM's chair.
    chair = models.PositiveIntegerField(default=1)
    locked = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # Which of the machine's addresses the QR code uses, if the GM has chosen one.
    address = models.CharField(max_length=45, blank=True)
    # The number of the latest entry.
    revision = models.PositiveIntegerField(default=0)
    # The bytes that its journal and its games' states take. `limits.TABLE_BYTES` caps it.
    size = models.PositiveBigIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # When it was last given its status. An import renews this at each step, as a lease.
    status_since = models.DateTimeField(null=True, blank=True)

    objects = TableQuerySet.as_manager()

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
