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
from games.table.commit.action import Action, AlreadySo, Desk
from games.table.commit.registry import CATALOGUE
from games.table.commit.snapshot import Snapshot


class RenameTable(Action):
    op = "table.rename"
    who = Who.GM

    name: Annotated[Name, Field(title="The table's name")]

    def stored(self, desk: Desk) -> Mapping[str, object]:
        return {"name": desk.snapshot.table.name}

    def perform(self, desk: Desk) -> None:
        if self.name == desk.snapshot.table.name:
            raise AlreadySo
        desk.update_table(name=self.name)
        desk.say(f"The table is now called {self.name}.")


class Lock(Action):
    op = "table.lock"
    who = Who.GM

    locked: bool

    def perform(self, desk: Desk) -> None:
        if self.locked == desk.snapshot.table.locked:
            raise AlreadySo
        desk.update_table(locked=self.locked)
        claims.unanswered(desk).exclude(name="").update(allowed=False)
        desk.say("The table is locked to newcomers." if self.locked else "The table is open again.")


class ReplaceCode(Action):
    op = "table.replace_code"
    who = Who.GM

    code: Name

    def perform(self, desk: Desk) -> None:
        if self.code != desk.snapshot.table.code:
            raise Refusal("That join code has been replaced already.")
        desk.update_table(code=new_code())
        claims.unanswered(desk).update(allowed=False)
        desk.say("The table has a new join code. Everyone seated stays seated.")


class ReplaceScreenLink(Action):
    op = "table.replace_screen_link"
    who = Who.GM

    def perform(self, desk: Desk) -> None:
        desk.update_table(screen_key=new_key())
        # A screen that was let in could otherwise collect the new link too.
        claims.of_table(desk).filter(seat=None, allowed=True).delete()
        desk.say("The shared screen has a new link. The old one no longer works.")


class ChooseAddress(Action):
    op = "table.choose_address"
    who = Who.GM

    address: Name

    def perform(self, desk: Desk) -> None:
        if self.address not in addresses.reachable():
            raise Refusal("This computer does not have that address. Choose one from the list.")
        desk.update_table(address=self.address)


class StartGame(Action):
    op = "table.start_game"
    who = Who.GM

    kind: Name
    # The number of the game that it follows.
    after: int

    @classmethod
    def barred(cls, snapshot: Snapshot, viewer: Viewer) -> str | None:
        if campaign := CATALOGUE.campaign(snapshot.table.kind):
            return f"This table belongs to {campaign.title}. Make a new table for another game."
        return None

    def perform(self, desk: Desk) -> None:
        rules = CATALOGUE.offered.get(self.kind)
        if not isinstance(rules, RuleSet):
            raise Refusal("That game cannot be started here. Make a new table for it.")
        if desk.snapshot.game is None or desk.snapshot.game.number != self.after:
            raise Refusal("Another game has been started already.")
        desk.update_table(kind=rules.key)
        desk.begin(rules, rules.setup())
        desk.say(f"A new game begins: {rules.title}.")
