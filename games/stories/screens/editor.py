"""The editor: an adventure's overview on one page, and each scene on another."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Region, Stack
from games.engine.view_context import ViewContext
from games.stories.actions import keeping
from games.stories.rules.form import boxes_of
from games.stories.screens import fields, places
from games.stories.screens.fields import ListView, RowView
from games.stories.screens.hooks import Shelved, hooks_of
from games.stories.screens.reading import UNTITLED_SCENE, reading
from games.stories.screens.shelf import for_authors, handling
from games.table.commit.registry import Page
from games.table.commit.snapshot import Snapshot


class SceneLink(NamedTuple):
    row: RowView
    url: str
    is_finale: bool


class ContentsView(NamedTuple):
    overview: str
    # The id of the scene whose page this is; empty on the overview.
    current: str
    scenes: tuple[SceneLink, ...]
    list: ListView
    # The page of the scene that would be added next.
    new_url: str


class HeadView(NamedTuple):
    back: str
    back_to: str
    title: str


class FootView(NamedTuple):
    previous: str
    next: str
    list: ListView
    new_url: str


class SceneToolsView(NamedTuple):
    row: RowView
    new_url: str


def _contents(shelved: Shelved, current: str) -> ContentsView:
    base, ref, cards = shelved.context.base, shelved.ref, shelved.outline.scenes
    listed = fields.list_view(shelved, "scenes", boxes_of(shelved.outline)["scenes"], cards)
    scenes = tuple(
        SceneLink(
            RowView(listed, card.id, card.title or UNTITLED_SCENE, place, place == len(cards)),
            places.editor_url(base, ref, card.id),
            card.finale,
        )
        for place, card in enumerate(cards, 1)
    )
    overview, new_url = (places.editor_url(base, ref, scene) for scene in ("", listed.new))
    return ContentsView(overview, current, scenes, listed, new_url)


def _head(shelved: Shelved) -> tuple[Region, ...]:
    shelf = places.shelf_url(shelved.context.base)
    view = handling(shelved, shelf)
    buttons = (
        *hooks_of(shelved.snapshot).buttons(shelved),
        Leaf("adventure-handling", "games/stories/shelf.html:handling", view),
    )
    head = HeadView(shelf, places.SHELF_LINK.title, view.name)
    return (
        Leaf("adventure-head", "games/stories/editor.html:head", head),
        Stack("adventure-buttons", buttons, "row"),
    )


def _overview(shelved: Shelved) -> tuple[Region, ...]:
    widgets = hooks_of(shelved.snapshot).widgets(shelved, None)
    form = tuple(fields.form(shelved, shelved.outline, "", widgets))
    return (*_head(shelved), Stack("adventure-form", form, "fields"))


def _scene(shelved: Shelved, contents: ContentsView, link: SceneLink) -> tuple[Region, ...]:
    card, hooks = shelved.outline.card(link.row.id), hooks_of(shelved.snapshot)
    beneath = dict(hooks.widgets(shelved, card))
    for name, sentences in hooks.remarks(shelved, card).items():
        remarks = Leaf(f"remarks--{name}", "games/stories/fields.html:remarks", tuple(sentences))
        beneath[name] = (remarks, *beneath.get(name, ()))
    title = f"Scene {link.row.place} of {len(contents.scenes)}"
    head = HeadView(contents.overview, handling(shelved).name, title)
    form = tuple(fields.form(shelved, card, f"scenes/{card.id}/", beneath))
    tools = SceneToolsView(link.row, contents.new_url)
    return (
        Leaf("adventure-head", "games/stories/editor.html:head", head),
        Stack("adventure-form", form, "fields"),
        Leaf("scene-tools", "games/stories/editor.html:scene_tools", tools),
    )


@for_authors
def _view(snapshot: Snapshot, context: ViewContext, query: Mapping[str, str]) -> Layout:
    ref = places.ref_in(query)
    shelved = Shelved(snapshot, context, ref, keeping.opened(snapshot, context.viewer, ref))
    if not ref.own:
        text = Leaf("adventure-text", "games/stories/reading.html:adventure", reading(shelved))
        return Layout((*_head(shelved), text))
    contents = _contents(shelved, query.get("scene", ""))
    link = next((each for each in contents.scenes if each.row.id == contents.current), None)
    if link:
        stage = _scene(shelved, contents, link)
    elif contents.current:
        stage = (Leaf("scene-gone", "games/stories/editor.html:gone", contents),)
    else:
        stage = _overview(shelved)
    pages = ["", contents.overview, *(each.url for each in contents.scenes), ""]
    at = 1 + (link.row.place if link else 0)
    foot = FootView(pages[at - 1], pages[at + 1], contents.list, contents.new_url)
    return Layout(
        stage=stage,
        cast=(Leaf("adventure-contents", "games/stories/editor.html:contents", contents),),
        dock=(Leaf("adventure-foot", "games/stories/editor.html:foot", foot),),
    )


EDITOR = Page("adventure", "Adventure", _view)
