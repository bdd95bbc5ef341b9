"""A dealt adventure's parts, and the buttons that deal them, on the dashboard and the shelf."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.engine.regions import Leaf, Region
from games.engine.view_context import ViewContext
from games.stories.rules.collection import OutlineRef, new_key
from games.stories.rules.outline import SceneCard
from games.stories.screens import cards
from games.stories.screens.hooks import Hooks, Shelved, button
from games.stories.screens.places import editor_url, newest_url
from games.table.commit.snapshot import Snapshot
from games.zero.rules.deals import CARD_PARTS, Deal, last_replaced, part_error, played_cards
from games.zero.rules.outline import PART_NAMES, Part, ZeroCard, ZeroOutline
from games.zero.rules.scenes import NewScene, gist
from games.zero.rules.state import Zero

_TEMPLATE = "games/zero/deals.html"
DEAL = Leaf("deal", f"{_TEMPLATE}:deal")
DEAL_IN_PANEL = Leaf("scenes-deal", f"{_TEMPLATE}:deal_in_panel")
LEAD_ON = Leaf("lead-on", f"{_TEMPLATE}:lead_on")


class PartView(NamedTuple):
    part: Part
    name: str
    heading: str
    lines: tuple[str, ...]
    may_deal: bool
    back: str


class PartsView(NamedTuple):
    key: str
    parts: tuple[PartView, ...]
    notes: str


class TonightView(NamedTuple):
    title: str
    pitch: str
    scenes: int
    editor: str
    key: str
    back: str


class AgainView(NamedTuple):
    key: str
    part: Part
    name: str
    back: str


def _back(outline: ZeroOutline, played: Collection[str], part: Part | None) -> str:
    """The hand to go back to, if this part was the last to be dealt. None is the whole."""
    latest = last_replaced(outline, played)
    return new_key(latest.hand) if latest and latest.part == part else ""


def _glimpse(card: SceneCard) -> tuple[str, tuple[str, ...]]:
    # A finale's own words come last, after the goal's and the opponent's.
    aloud = card.aloud.rpartition("\n")[2] if card.finale else card.aloud
    return cards.title_of(card), (gist(aloud),)


def _parts(outline: ZeroOutline, played: Collection[str]) -> tuple[PartView, ...]:
    on_cards = (card.complication for card in outline.scenes if card.id not in played)
    texts: dict[Part, tuple[str, tuple[str, ...]]] = {
        "goal": ("", (outline.goal,)),
        "opponent": ("", tuple(outline.opponent.splitlines())),
        "complications": ("", (*on_cards, *outline.complications)),
    }
    texts |= {part: _glimpse(c) for part in CARD_PARTS if (c := outline.card(part))}
    views = []
    for part, name in PART_NAMES.items():
        heading, lines = texts.get(part, ("", ()))
        may_deal = not part_error(outline, part, played)
        if heading or any(lines) or may_deal:
            lines, back = tuple(filter(None, lines)), _back(outline, played, part)
            views.append(PartView(part, name, heading, lines, may_deal, back))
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
    back = _back(outline, (), None)
    view = TonightView(outline.title, outline.goal, len(outline.scenes), link, parts.key, back)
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
        fields = [(part, part) for part in PART_NAMES if part not in CARD_PARTS]
    widgets: dict[str, tuple[Region, ...]] = {}
    for field, part in fields:
        if not part_error(shelved.outline, part, played):
            back = _back(shelved.outline, played, part)
            view = AgainView(shelved.ref.key, part, PART_NAMES[part], back)
            widgets[field] = (Leaf(f"again-{part}", f"{_TEMPLATE}:again", view),)
    return widgets


SHELF = Hooks(
    label=lambda outline: "Dealt" if outline.hand else "",
    buttons=_buttons,
    makers=_makers,
    widgets=_widgets,
)
