"""A dealt adventure's parts, and the buttons that deal them, on the dashboard and the shelf."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.stories.rules.collection import OutlineRef
from games.stories.screens import cards
from games.stories.screens.hooks import Hooks, Shelved, button
from games.stories.screens.places import editor_url, newest_url
from games.table.commit.snapshot import Snapshot
from games.zero.rules.deals import CARD_PARTS, Deal, part_error, played_cards
from games.zero.rules.outline import Part, ZeroCard, ZeroOutline
from games.zero.rules.scenes import NewScene
from games.zero.rules.state import Zero

_TEMPLATE = "games/zero/deals.html"
DEAL = Leaf("deal", f"{_TEMPLATE}:deal")
LEAD_ON = Leaf("lead-on", f"{_TEMPLATE}:lead_on")
NAMES: dict[Part, str] = {
    "goal": "the goal",
    "opponent": "the opponent",
    "road": "the first place",
    "meeting": "the second place",
    "threshold": "the third place",
    "complications": "the complications",
    "finale": "the finale",
}


class PartView(NamedTuple):
    part: Part
    name: str
    heading: str
    lines: tuple[str, ...]
    may_deal: bool


class PartsView(NamedTuple):
    key: str
    parts: tuple[PartView, ...]
    notes: str


class TonightView(NamedTuple):
    title: str
    pitch: str
    scenes: int
    editor: str


class AgainView(NamedTuple):
    key: str
    part: Part
    name: str


def _parts(outline: ZeroOutline, played: Container[str]) -> tuple[PartView, ...]:
    on_cards = (card.complication for card in outline.scenes if card.id not in played)
    texts: dict[Part, tuple[str, tuple[str, ...]]] = {
        "goal": ("", (outline.goal,)),
        "opponent": ("", tuple(outline.opponent.splitlines())),
        "complications": ("", (*on_cards, *outline.complications)),
    }
    texts |= {part: (cards.title_of(c), ()) for part in CARD_PARTS if (c := outline.card(part))}
    views = []
    for part, name in NAMES.items():
        heading, lines = texts.get(part, ("", ()))
        may_deal = not part_error(outline, part, played)
        if heading or any(lines) or may_deal:
            views.append(PartView(part, name, heading, tuple(filter(None, lines)), may_deal))
    return tuple(views)


def _parts_view(state: Zero, outline: ZeroOutline, context: ViewContext) -> PartsView:
    ref = state.storyline.outline_of(context.viewer.reader)
    assert ref
    played = played_cards(state, context.viewer.reader, ref)
    return PartsView(ref.key, _parts(outline, played), outline.notes)


def about(state: Zero, outline: ZeroOutline, context: ViewContext) -> tuple[Region, ...]:
    return (Leaf("scenes-parts", f"{_TEMPLATE}:parts", _parts_view(state, outline, context)),)


def tonight(state: Zero, outline: ZeroOutline, context: ViewContext) -> tuple[Region, ...]:
    """The GM's adventure, before its first scene. Its title and goal give nothing away."""
    parts = _parts_view(state, outline, context)
    link = editor_url(context.base, OutlineRef(key=parts.key, own=True))
    view = TonightView(outline.title, outline.goal, len(outline.scenes), link)
    inside = (Leaf("tonight-parts", f"{_TEMPLATE}:parts", parts),)
    return (
        Leaf("tonight", f"{_TEMPLATE}:tonight", view),
        cards.cover("tonight-cover", "See what you were dealt", inside),
    )


def _state(snapshot: Snapshot) -> Zero | None:
    state = snapshot.game.state if snapshot.game else None
    return state if isinstance(state, Zero) else None


def _makers(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    if Deal.role_error(context.viewer):
        return ()
    then = newest_url(context.base)
    return (
        button("deal", "Deal me an adventure", Deal.op, {"run": False}, icon="dices", then=then),
    )


def _buttons(shelved: Shelved) -> tuple[Region, ...]:
    state, context, ref = _state(shelved.snapshot), shelved.context, shelved.ref
    if state is None or NewScene.why_not(state, context.viewer):
        return ()
    name, args = f"{shelved.id}-run", ref.model_dump()
    return (button(name, "Run it", "zero.choose_adventure", args, icon="play", then=context.base),)


def _widgets(shelved: Shelved, card: ZeroCard | None) -> Mapping[str, tuple[Region, ...]]:
    state, viewer = _state(shelved.snapshot), shelved.context.viewer
    if state is None or Deal.role_error(viewer):
        return {}
    played = played_cards(state, viewer.reader, shelved.ref)
    # A card's button goes under its title, and the others under the fields that they are named for.
    if card:
        fields = [("title", part) for part in CARD_PARTS if part == card.id]
    else:
        fields = [(part, part) for part in NAMES if part not in CARD_PARTS]
    return {
        field: (
            Leaf(
                f"again-{part}", f"{_TEMPLATE}:again", AgainView(shelved.ref.key, part, NAMES[part])
            ),
        )
        for field, part in fields
        if not part_error(shelved.outline, part, played)
    }


SHELF = Hooks(
    label=lambda outline: "Dealt" if outline.hand else "",
    buttons=_buttons,
    makers=_makers,
    widgets=_widgets,
)
