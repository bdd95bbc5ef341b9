"""Give a character a portrait, in any game."""

from collections.abc import Callable, Iterable

from games.engine.commands import Who
from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.pictures.actions.keeping import keep_bytes
from games.pictures.encoding import Encoded
from games.pictures.rules.portraits import PORTRAIT, Portrait, Sitter, Subject, current
from games.table.commit import keepsake_store
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Part, Snapshot

# By kind of table. Without an entry, each player's seat stands for their character.
SITTERS: dict[str, Callable[[Snapshot], Iterable[Sitter]]] = {}


def sitters(snapshot: Snapshot) -> Iterable[Sitter]:
    if own := SITTERS.get(snapshot.table.kind):
        return own(snapshot)
    players = snapshot.table.party.players
    return (Sitter(f"seat-{each.seat}", each.seat, each.name) for each in players)


class _PortraitAction(Action):
    who = Who.ANYONE
    writes = Part.KEEPSAKES

    subject: Subject

    def sitter(self, context: ActionContext) -> Sitter:
        found = {each.subject: each for each in sitters(context.snapshot)}.get(self.subject)
        if found is None:
            raise Refusal("That character is no longer at this table.")
        if found.seat != context.seat and not context.viewer.is_gm:
            raise Refusal("Only its player, or the GM, can change a character’s portrait.")
        return found


class SetPortrait(_PortraitAction):
    """Submitted by the view that takes an upload. No browser can send it."""

    op = "album.set_portrait"

    picture: Encoded

    def apply(self, context: ActionContext) -> None:
        name, snapshot = self.sitter(context).name, context.snapshot
        game = None if REGISTRY.campaign(snapshot.table.kind) else snapshot.game_number
        keep_bytes(context, self.picture)
        json = Portrait(picture=self.picture.key, game=game).model_dump_json()
        kept = Keepsake(PORTRAIT, self.subject, json)
        # Those of earlier games' characters are never shown again.
        shown = current(snapshot.keepsakes, game)
        past = [k for k in snapshot.keepsakes if k.kind == PORTRAIT and k.key not in shown]
        keepsake_store.keep(context.table_id, context.number, [kept], past)
        context.say(f"{name} has a new portrait.")


class RemovePortrait(_PortraitAction):
    op = "album.remove_portrait"

    def apply(self, context: ActionContext) -> None:
        name = self.sitter(context).name
        if self.subject not in current(context.snapshot.keepsakes, context.snapshot.game_number):
            raise AlreadySo
        gone = Keepsake(PORTRAIT, self.subject, "")
        keepsake_store.keep(context.table_id, context.number, [], [gone])
        context.say(f"{name}’s portrait was removed.")


ACTIONS: list[type[Action]] = [RemovePortrait]
