"""Make a table."""

from django.db import transaction

from games.engine.commands import Who
from games.models import Game, Seat, Table
from games.models.table import new_key
from games.table.commit import gate
from games.table.commit.action import Action, ActionContext
from games.table.commit.registry import REGISTRY, Campaign
from games.table.commit.snapshot import TOOLS, Part, Snapshot

FOUNDER = 1
# What a founder is called until they give a name. In a campaign, "GM" would not last.
UNNAMED_GM = "GM"
NAMELESS_FOUNDER = "Founder"


class _Open(Action):
    op = "table.open"
    who = Who.GM
    writes = Part.EVERYTHING

    kind: str

    def apply(self, context: ActionContext) -> None:
        offer = REGISTRY.offered[self.kind]
        context.update_table(kind=self.kind)
        if isinstance(offer, Campaign):
            offer.found(context)
        else:
            context.begin(offer, offer.setup())
        context.say(f"The table is set for {offer.title}.")


@transaction.atomic
def found(kind: str, name: str, founder: str, key: str = "") -> Snapshot:
    """Make a table with its founder in the chair."""
    # A campaign has no rows to load until `_Open` has run, so the table starts as a plain one.
    table = Table.objects.create(name=name, kind=TOOLS)
    Seat.objects.create(table=table, number=FOUNDER, position=1, name=founder, key=key or new_key())
    tools = REGISTRY.rule_sets[TOOLS].setup()
    Game.objects.create(table=table, number=0, kind=TOOLS, state=tools.model_dump_json())
    return gate.submit_as_system(table.pk, _Open(kind=kind))
