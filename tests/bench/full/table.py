"""What every game's table has: seats, an adventure, pictures and tools."""

from PIL import Image

from games import limits
from games.pictures import encoding
from games.pictures.actions.album import AddPicture
from games.pictures.rules.keys import album_of
from games.pictures.rules.markers import MOST_MARKERS
from games.pictures.rules.moves import MOST_HANDOUTS, MOST_SHOWN
from games.stories.actions.shelving import Open
from games.stories.rules.collection import COLLECTIONS, MOST_CHARACTERS, MOST_OWN
from games.stories.rules.outline import MOST_SCENES
from games.table.actions.script import Script
from games.table.commit import gate
from games.table.commit.journal_window import RECENT
from games.tools.rules.clocks import MOST_CLOCKS
from games.tools.rules.notes import MOST_PAGES, MOST_TOPICS
from games.tools.rules.rolls import MOST_HIDDEN, MOST_SAVED
from tests.bench.full import words

# The tools are the same in every game and slow to fill, so only EZ has more seats' than this.
FEW = 3
TOOLS_OPEN = ("?panel=tools-notes", "?panel=tools-dice")


def seated(kind):
    """With the GM's album filled."""
    table = Script(kind, words.name(), *(words.name() for _ in range(limits.SEATS)))
    for width in range(64, 64 + limits.PICTURES_IN_AN_ALBUM):
        data = encoding.jpeg(Image.new("RGB", (width, 48)))
        adding = AddPicture(picture=encoding.Encoded.of(data, data, width, 48), name=words.name())
        gate.submit_as_system(table.snapshot.table.id, adding)
    return table


def gm(table):
    party = table.snapshot.table.party
    return party.name(party.chair)


def players(table):
    return {each.seat: each.name for each in table.snapshot.table.party.players}


def everyone(table):
    return [gm(table), *players(table).values()]


def shelve(table, fields, card_fields):
    """Fill the GM's shelf. Returns the key of the newest, which is as long as one can be."""
    info = table.snapshot.table
    collection = COLLECTIONS[info.kind]
    for _ in range(MOST_OWN - 1):
        gate.submit_as_system(info.id, Open(outline=collection.model(**fields())))
    cards = [
        {"id": str(number), "title": words.line(), "aloud": words.story()}
        | {"people": [{"name": words.name(), "about": words.line()} for _ in range(12)]}
        | card_fields()
        for number in range(1, MOST_SCENES + 1)
    ]
    # Not every card can be full at once, so the last ones lose their people.
    shared = fields()
    for card in cards:
        card["notes"] = words.story()
    for card in reversed(cards):
        outline = collection.model(**shared, scenes=cards)
        if len(outline.model_dump_json()) <= MOST_CHARACTERS:
            break
        card |= {"people": [], "notes": "", "aloud": words.line()}
    gate.submit_as_system(info.id, Open(outline=outline))
    return next(iter(collection.own(table.snapshot.keepsakes, info.party.chair)))


def _show_pictures(table, hoarders):
    """The last one shown is a map, half under fog and covered in markers."""
    chair = gm(table)
    pictures = list(album_of(table.snapshot.keepsakes, table.seat(chair)))[:MOST_SHOWN]
    for seat in list(players(table))[:hoarders]:
        for picture in pictures[:MOST_HANDOUTS]:
            table.tap(chair, "pictures.hand", picture=picture, to=seat)
    for picture in pictures[:-1]:
        table.tap(chair, "pictures.show", picture=picture)
    shown = table.tap(chair, "pictures.show", picture=pictures[-1], fog=True, area=(0, 0, 1, 0.8))
    for at in range(MOST_MARKERS):
        x, y = (at % 12 + 0.5) / 12, (at // 12 + 0.5) / 13
        table.tap(chair, "pictures.place", shown=shown, name=words.name(), x=x, y=y)


def _long_roll():
    return f"100d1000 {words.text(190)}"


def _keep_rolls(table, name):
    for _ in range(MOST_SAVED):
        table.tap(name, "tools.save_roll", text=_long_roll())
    for seen_by in ("me and the GM", "the GM") * MOST_HIDDEN:
        table.tap(name, "tools.roll", text=_long_roll(), seen_by=seen_by)


def furnish(table, hoarders):
    """The notes come late, because each tap rewrites all that is there before it."""
    names = everyone(table)
    for _ in range(MOST_CLOCKS):
        table.tap(names[0], "tools.start_clock", name=words.name(), segments=12)
    for _ in range(MOST_TOPICS):
        table.tap(names[1], "tools.avoid", topic=words.line())
    for name in names[:hoarders]:
        _keep_rolls(table, name)
    _show_pictures(table, hoarders)
    for name in names[:hoarders]:
        for page in range(1, MOST_PAGES + 1):
            table.tap(name, "tools.note", page=page, text=words.story())
    for at in range(RECENT):
        table.tap(names[at % len(names)], "tools.send", text=words.line())


def change_adventure(table):
    game, chair = table.snapshot.game, gm(table)
    op, chosen = (
        f"{game.rules.key}.choose_adventure",
        game.state.storyline.outline_of(table.seat(chair)),
    )
    yield chair, op, {}
    first = table.snapshot.revision
    yield chair, op, {"key": chosen.key, "own": chosen.own}
    # Choosing it again has lost the GM's place in it.
    yield chair, "table.undo", {"entry": first, "through": table.snapshot.revision}


def tool_taps(table):
    chair, player = everyone(table)[:2]
    tools = table.snapshot.tools.state
    number, clock = next(iter(tools.clocks.items()))
    marker, placed = next(iter(tools.current.markers.items()))
    yield player, "tools.send", {"text": words.line()}
    yield player, "tools.roll", {"text": _long_roll()}
    yield player, "tools.roll", {"text": _long_roll(), "seen_by": "the GM"}
    yield player, "tools.note", {"page": 1, "text": words.story()}
    yield chair, "tools.set_clock", {"clock": number, "filled": (clock.filled + 1) % 12}
    yield chair, "tools.drop_topic", {"topic": tools.topics[0]}
    yield player, "tools.avoid", {"topic": words.line()}
    on_map = {"shown": tools.showing}
    yield chair, "pictures.place", on_map | {"marker": marker, "x": 1 - placed.x, "y": placed.y}
    for cover in (True, False):
        yield chair, "pictures.wipe", on_map | {"points": [(0.2, 0.2), (0.6, 0.6)], "cover": cover}
    yield player, "table.rename_seat", {"seat": table.seat(player), "name": (other := words.name())}
    yield other, "table.rename_seat", {"seat": table.seat(player), "name": player}
    for paused in (True, False):
        yield chair, "table.pause", {"paused": paused}
