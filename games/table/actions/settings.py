"""The table's name, locks and links, and what it is playing."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from games.engine.commands import Who
from games.engine.people import Viewer
from games.engine.refusal import Refusal
from games.engine.ruleset import RuleSet
from games.engine.text import Name
from games.models.table import new_code, new_key
from games.table import addresses
from games.table.actions import claims
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot


class RenameTable(Action):
    op = "table.rename"
    who = Who.GM

    name: Annotated[Name, Field(title="The table's name")]

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        return {"name": context.snapshot.table.name}

    def apply(self, context: ActionContext) -> None:
        if self.name == context.snapshot.table.name:
            raise AlreadySo
        context.update_table(name=self.name)
        context.say(f"The table is now called {self.name}.")


class Lock(Action):
    op = "table.lock"
    who = Who.GM

    locked: bool

    def apply(self, context: ActionContext) -> None:
        if self.locked == context.snapshot.table.locked:
            raise AlreadySo
        context.update_table(locked=self.locked)
        claims.unanswered(context).exclude(name="").update(allowed=False)
        context.say(
            "The table is locked to newcomers." if self.locked else "The table is open again."
        )


class ReplaceCode(Action):
    op = "table.replace_code"
    who = Who.GM

    code: Name

    def apply(self, context: ActionContext) -> None:
        if self.code != context.snapshot.table.code:
            raise Refusal("That join code has been replaced already.")
        context.update_table(code=new_code())
        claims.unanswered(context).update(allowed=False)
        context.say("The table has a new join code. Everyone seated stays seated.")


class ReplaceScreenLink(Action):
    op = "table.replace_screen_link"
    who = Who.GM

    def apply(self, context: ActionContext) -> None:
        context.update_table(screen_key=new_key())
        # A screen that was let in could otherwise collect the new link too.
        claims.of_table(context).filter(seat=None, allowed=True).delete()
        context.say("The shared screen has a new link. The old one no longer works.")


class ChooseAddress(Action):
    op = "table.choose_address"
    who = Who.GM

    address: Name

    def apply(self, context: ActionContext) -> None:
        if self.address not in addresses.reachable():
            raise Refusal("This computer does not have that address. Choose one from the list.")
        context.update_table(address=self.address)


class StartGame(Action):
    op = "table.start_game"
    who = Who.GM

    kind: Name
    # The number of the game that it follows.
    after: int

    @classmethod
    def state_error(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if campaign := REGISTRY.campaign(snapshot.table.kind):
            return f"This table belongs to {campaign.title}. Make a new table for another game."
        return None

    def apply(self, context: ActionContext) -> None:
        rules = REGISTRY.offered.get(self.kind)
        if not isinstance(rules, RuleSet):
            raise Refusal("That game cannot be started here. Make a new table for it.")
        if context.snapshot.game is None or context.snapshot.game.number != self.after:
            raise Refusal("Another game has been started already.")
        context.update_table(kind=rules.key)
        context.begin(rules, rules.setup())
        context.say(f"A new game begins: {rules.title}.")
