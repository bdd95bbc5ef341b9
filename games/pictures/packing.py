"""Pictures in an export, a member's copy and an import."""

from collections.abc import Iterable, Iterator

from django.db.models import Q

from games.engine.audience import known_to
from games.models import TableKeepsake
from games.pictures import copies, encoding, references, store, sweeping
from games.pictures.rules.gallery import FILED, Filed, WithGallery
from games.pictures.rules.portraits import PORTRAIT
from games.table.archive.export_spec import PackedPicture, PictureArchive, Unsound, require
from games.table.archive.pacing import short_transaction
from games.table.commit.snapshot import Snapshot


def _size(table_id: int) -> int:
    return store.size_of(references.at_table(table_id))


def _whole(keys: set[str]) -> Iterator[PackedPicture]:
    return (PackedPicture(key, data) for key in sorted(keys) if (data := store.read(key)))


def _pack(snapshot: Snapshot, seat: int | None) -> Iterator[PackedPicture]:
    if seat is None:
        return _whole(references.at_table(snapshot.table.id))
    return _for_member(snapshot, seat)


def _for_member(snapshot: Snapshot, seat: int) -> Iterator[PackedPicture]:
    """Whole: their album, what they have shown, and portraits. The rest only as they saw it."""
    rows = TableKeepsake.objects.filter(table=snapshot.table.id)
    yield from _whole(references.in_keepsakes(rows.filter(Q(kind=PORTRAIT) | Q(owner=seat))))
    galleries: dict[tuple[str, str] | None, WithGallery | Filed] = {None: snapshot.tools.state}
    for key, json in rows.filter(kind=FILED).values_list("key", "json"):
        galleries[FILED, key] = Filed.model_validate_json(json)
    for keepsake, gallery in galleries.items():
        yield from _whole(references.in_gallery(known_to(seat, gallery).model_dump(mode="json")))
        for path, data in copies.shown_to(gallery, seat):
            yield PackedPicture(encoding.digest(data), data, path, keepsake)


def _unpack(table_id: int, pictures: Iterable[PackedPicture]) -> None:
    from games.pictures import decoding

    named, given = references.at_table(table_id), set()
    for key, data, *_ in pictures:
        picture = decoding.as_kept(data)
        if picture is None or picture.key != key:
            raise Unsound("one of its pictures is damaged, or is not as Tableside stores them")
        if key in named:
            with short_transaction():
                store.put(picture)
        given.add(key)
    # A key without its bytes would lay claim to the picture that another table has under it.
    require(not store.size_of(named - given), "it names a picture that it does not have")


ARCHIVE = PictureArchive(_size, _pack, _unpack, sweeping.sweep)
