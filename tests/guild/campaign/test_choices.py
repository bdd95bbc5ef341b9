"""The enums that give fields their choices agree with whatever else lists the same values."""

from typing import get_args

from guild.fifth_edition.model import Sheet
from guild.headquarters.rules.documents import Document
from guild.ledger.rules.kinds import PostingKind, Topic
from guild.ledger.rules.statements import TOPICS
from guild.models import Guild
from guild.roster.rules.fates import Fate


def test_a_character_can_have_every_fate_that_a_sheet_can():
    assert set(Fate) - {Fate.UNDRAFTED} == set(get_args(Sheet.model_fields["fate"].annotation))


def test_every_kind_of_posting_has_exactly_one_topic():
    assert list(TOPICS) == list(Topic)
    assert sorted(kind for topic in TOPICS.values() for kind in topic.kinds) == sorted(PostingKind)


def test_every_editable_document_is_a_field_of_the_guild():
    assert set(Document) <= {field.name for field in Guild._meta.fields}
