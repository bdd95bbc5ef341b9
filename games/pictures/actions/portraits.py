"""Give a character a portrait, in any game."""

from collections.abc import Callable

from games.engine.commands import Who
from games.engine.keepsakes import Keepsake
from games.engine.refusal import Refusal
from games.pictures.actions.keeping import keep_bytes
from games.pictures.encoding import Encoded
from games.pictures.rules.portraits import PORTRAIT, Portrait, Subject, current
from games.table.commit import keepsake_store
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Part, Snapshot


def _own_seat(snapshot: Snapshot, seat: int) -> int | None:
    is_played = seat in snapshot.table.party.seated and not REGISTRY.campaign(snapshot.table.kind)
    return seat if is_played else None


# By kind of subject: the seat that plays the one with this number. A campaign adds its own.
PLAYED_BY: dict[str, Callable[[Snapshot, int], int | None]] = {"seat": _own_seat}


class _PortraitAction(Action):
    who = Who.ANYONE
    writes = Part.KEEPSAKES

    subject: Subject

    def check_subject(self, context: ActionContext) -> None:
        kind, _, number = self.subject.partition("-")
        seat = PLAYED_BY[kind](context.snapshot, int(number)) if kind in PLAYED_BY else None
        if seat is None:
            raise Refusal("That character is no longer at this table.")
        if seat != context.seat and not context.viewer.is_gm:
            raise Refusal("Only its player, or the GM, can change a character’s portrait.")


class SetPortrait(_PortraitAction):
    """Submitted by the view that takes an upload. No browser can send it."""

    op = "album.set_portrait"

    picture: Encoded

    def apply(self, context: ActionContext) -> None:
        self.check_subject(context)
        snapshot = context.snapshot
        lasts = REGISTRY.campaign(snapshot.table.kind) or not snapshot.game
        game = None if lasts else snapshot.game and snapshot.game.number
        keep_bytes(context, self.picture)
        json = Portrait(picture=self.picture.key, game=game).model_dump_json()
        kept = Keepsake(PORTRAIT, self.subject, json)
        keepsake_store.keep(context.table_id, context.number, [kept])
        context.say(f"{context.name} chose a portrait.")


class RemovePortrait(_PortraitAction):
    op = "album.remove_portrait"

    def apply(self, context: ActionContext) -> None:
        self.check_subject(context)
        game = context.snapshot.game
        if self.subject not in current(context.snapshot.keepsakes, game and game.number):
            raise AlreadySo
        gone = Keepsake(PORTRAIT, self.subject, "")
        keepsake_store.keep(context.table_id, context.number, [], [gone])
        context.say(f"{context.name} removed a portrait.")


ACTIONS: list[type[Action]] = [RemovePortrait]
