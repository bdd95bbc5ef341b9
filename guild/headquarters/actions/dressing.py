"""Wearing, wielding and attuning between jobs."""

from games.table.commit.action import AlreadySo
from guild.campaign.actions.context import GuildAction, GuildContext, Number
from guild.fifth_edition import wearing
from guild.fifth_edition.model import Sheet
from guild.headquarters.actions.purchase import Key


class GearAction(GuildAction):
    character: Number
    item: Key
    on: bool

    def change(self, sheet: Sheet) -> list[str]:
        raise NotImplementedError

    def apply(self, context: GuildContext) -> None:
        told = self.change(context.edit_sheet(context.mine(self.character).number))
        if not told:
            raise AlreadySo
        context.say(told[0], notes=told[1:])


class Wear(GearAction):
    op = "guild.wear"

    second: bool = False

    def change(self, sheet: Sheet) -> list[str]:
        return wearing.wear(sheet, self.item, on=self.on, second=self.second)


class Attune(GearAction):
    op = "guild.attune"

    def change(self, sheet: Sheet) -> list[str]:
        return wearing.attune(sheet, self.item, on=self.on)
