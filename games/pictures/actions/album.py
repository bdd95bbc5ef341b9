"""A seat's own pictures. The journal shows none of this, since they are secret until shown."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated

from pydantic import Field

from games import limits
from games.engine.commands import Who
from games.engine.keepsakes import Keepsake, keepsakes_of
from games.engine.refusal import Refusal
from games.engine.text import NAME_LIMIT, OptionalName
from games.models import TableKeepsake
from games.pictures.actions.keeping import keep_bytes
from games.pictures.encoding import Encoded
from games.pictures.rules.gallery import FILED
from games.pictures.rules.keys import OWNED, PictureInfo, PictureKey, album_of
from games.table.commit import keepsake_owners, keepsake_store
from games.table.commit.action import Action, ActionContext, AlreadySo
from games.table.commit.snapshot import Part


class _AlbumAction(Action):
    who = Who.ANYONE
    personal = True
    writes = Part.KEEPSAKES


def _album(context: ActionContext) -> dict[str, PictureInfo]:
    return album_of(context.snapshot.keepsakes, context.sender)


def _tell_owner(context: ActionContext, key: str, json: str) -> None:
    """The last write wins. `keepsake_store.keep` would refuse a picture that is at two tables."""
    if owner := keepsake_owners.owner_of(context.table_id, context.sender):
        owner.keepsakes.update_or_create(kind=OWNED, key=key, defaults={"json": json})


class AddPicture(_AlbumAction):
    """Submitted by the view that takes an upload. No browser can send it."""

    op = "album.add"

    picture: Encoded
    name: OptionalName

    def apply(self, context: ActionContext) -> None:
        album, picture = _album(context), self.picture
        if picture.key not in album and len(album) >= limits.PICTURES_IN_AN_ALBUM:
            raise Refusal(
                f"You already have {limits.PICTURES_IN_AN_ALBUM} pictures. Remove some first."
            )
        keep_bytes(context, picture)
        name = self._free_name({each.name for each in album.values()})
        info = PictureInfo(
            name=name, width=picture.width, height=picture.height, size=len(picture.data)
        )
        # One that is added again keeps its name, and comes back to the top.
        json = album.get(picture.key, info).model_dump_json()
        kept = Keepsake(OWNED, picture.key, json, context.sender)
        keepsake_store.store(context.table_id, context.number, [kept], [])
        _tell_owner(context, kept.key, json)

    def _free_name(self, taken: set[str]) -> str:
        """A phone's camera calls every photo "image"."""
        name = self.name or "Picture"
        names = (name if n == 1 else f"{name[: NAME_LIMIT - 4]} {n}" for n in count(1))
        return next(each for each in names if each not in taken)


class RenamePicture(_AlbumAction):
    op = "album.rename"

    picture: PictureKey
    name: Annotated[OptionalName, Field(title="The picture’s name")]

    def stored(self, context: ActionContext) -> Mapping[str, object]:
        info = _album(context).get(self.picture)
        return {"name": info.name} if info else {}

    def apply(self, context: ActionContext) -> None:
        info = _album(context).get(self.picture)
        if info is None:
            raise Refusal("That picture is no longer among yours.")
        if info.name == self.name:
            raise AlreadySo
        json = info.model_copy(update={"name": self.name}).model_dump_json()
        # In place, so that it does not jump to the top while its name is being typed.
        own = TableKeepsake.objects.filter(table=context.table_id, owner=context.sender)
        own.filter(kind=OWNED, key=self.picture).update(json=json)
        _tell_owner(context, self.picture, json)


class RemovePicture(_AlbumAction):
    """Whatever has been shown of it stays."""

    op = "album.remove"

    picture: PictureKey

    def apply(self, context: ActionContext) -> None:
        if self.picture not in _album(context):
            raise AlreadySo
        gone = Keepsake(OWNED, self.picture, "", context.sender)
        keepsake_store.keep(context.table_id, context.number, [], [gone])


class MakeRoom(Action):
    """Forget what one earlier game showed, or a long campaign could fill its table for good."""

    op = "album.make_room"
    who = Who.GM
    writes = Part.KEEPSAKES

    # The key of its keepsake.
    filed: int

    def apply(self, context: ActionContext) -> None:
        kept = keepsakes_of(context.snapshot.keepsakes, FILED, None)
        gone = [each for each in kept if each.key == str(self.filed)]
        if not gone:
            raise AlreadySo
        keepsake_store.keep(context.table_id, context.number, [], gone)
        context.say(f"{context.name} took an earlier game’s pictures out of its recap.")


ACTIONS: list[type[Action]] = [RenamePicture, RemovePicture, MakeRoom]
