"""The part of each screen that a roll leaves alone. Nothing here may read the rolls or the boss."""

from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Link, Panel, Region
from games.engine.view_context import ViewContext
from games.zero.rules import fights, tales, world
from games.zero.rules.state import Zero
from games.zero.screens import cast_views, story_views

WORLD = (Link("world", "World", "globe"),)
# How much of the chronicle a new game opens with.
OPENING_LEGENDS, OPENING_LORE = 6, 4


class Frame(NamedTuple):
    # Its stage goes above the latest result, and `below` under it.
    layout: Layout
    below: tuple[Region, ...] = ()
    shows_rolls: bool = True
    # For the GM: the seat and name of each character who can roll.
    actors: tuple[tuple[int, str], ...] = ()


def frame(state: Zero, context: ViewContext) -> Frame:
    viewer = context.viewer
    if state.phase != "playing":
        return Frame(_finale(state, context))
    if viewer.is_gm:
        return _dashboard(state, context)
    if viewer.seat is None:
        return _shared_screen(state, context)
    return _phone(state, context, viewer.seat)


def _finale(state: Zero, context: ViewContext) -> Layout:
    viewer, everyone = context.viewer, state.everyone().values()
    fates = Leaf("fates", "games/zero/ending.html:fates", tuple(map(cast_views.fate, everyone)))
    panels = () if viewer.is_screen else (story_views.cast_panel(state, context),)
    if state.phase == "ended":
        the_end = Leaf("the-end", "games/zero/ending.html:the_end")
        return Layout(stage=(the_end, fates), panels=panels, links=WORLD)
    farewells = tuple(
        Leaf(
            f"farewell-{each.number}",
            "games/zero/ending.html:farewell",
            (cast_views.fate(each), viewer.is_gm),
        )
        for each in everyone
        if viewer.is_gm or each.seat == viewer.seat
    )
    focus = _writing(state, context)
    if viewer.is_screen and focus:
        return Layout(stage=focus)
    if not (farewells or viewer.is_gm):
        farewells = (Leaf("watching", "games/zero/ending.html:watching", viewer.is_player),)
    stage = (*focus, *farewells)
    if not viewer.is_gm:
        return Layout(stage=(*stage, fates), panels=panels, links=WORLD)
    secrets = sum(tale.secret for tale in state.tales.values())
    end = Leaf(
        "end", "games/zero/ending.html:end", (sum(not each.fate for each in everyone), secrets)
    )
    return Layout(
        stage=stage,
        dock=_next_step(state, context) or (end,),
        panels=(story_views.stories_panel(state, context), *panels),
        links=WORLD,
    )


def _scene(state: Zero, *, controls: bool = False) -> tuple[Region, ...]:
    view = (state.scene, state.scene_title, state.scene + 1 if controls else None)
    return (Leaf("scene", "games/zero/scenes.html:scene", view),) if state.scene else ()


def _opening(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    if state.scene:
        return ()
    legends = world.legends(context.keepsakes_of(world.LEGEND)[:OPENING_LEGENDS])
    lore = world.lore(context.keepsakes_of(world.LORE)[:OPENING_LORE])
    if not (legends or lore):
        return (
            ()
            if context.viewer.is_player
            else (Leaf("opening", "games/zero/world.html:new_world"),)
        )
    return (Leaf("opening", "games/zero/world.html:opening", (tuple(legends), tuple(lore))),)


def _writing(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    if not (state.exercise or state.telling):
        return ()
    paper, progress = story_views.own_paper(state, context), story_views.progress(state, context)
    read = story_views.being_read(state, context)
    return (
        *(
            [Leaf(f"paper-{paper.exercise}", "games/zero/exercises.html:paper", paper)]
            if paper
            else ()
        ),
        *([Leaf("exercise", "games/zero/exercises.html:progress", progress)] if progress else ()),
        *([Leaf("telling", "games/zero/stories.html:telling", read)] if read else ()),
    )


def _shared_screen(state: Zero, context: ViewContext) -> Frame:
    focus = _writing(state, context)
    if story_views.being_read(state, context) and not state.exercise:
        # Somebody is reading aloud from it, and cannot wait for pages to turn.
        return Frame(Layout(stage=focus, gathering=not state.scene), shows_rolls=False)
    layout = Layout(
        stage=(*_scene(state), *(focus or _opening(state, context))),
        cast=cast_views.cards(state, context, controls=False),
        gathering=not state.scene,
    )
    return Frame(layout, shows_rolls=not focus)


def _phone(state: Zero, context: ViewContext, seat: int) -> Frame:
    character, paper = state.cast.get(seat), story_views.own_paper(state, context)
    writing = paper is not None and not paper.done
    stage = list(_writing(state, context))
    below = [*_opening(state, context), *_scene(state)]
    panels = [story_views.cast_panel(state, context)]
    making = (character.number if character else 0, cast_views.advice())
    if character is None:
        stage.append(Leaf("making", "games/zero/making.html:first"))
        panels.append(_new_character(making))
    else:
        panels.insert(0, cast_views.sheet(state, context, character))
        if character.in_play:
            vitals = context.once(
                ("zero.mine", seat), character, lambda: cast_views.vitals(character)
            )
            stage.append(Leaf("mine", "games/zero/cast.html:mine", vitals))
        if character.fate:
            view = (cast_views.fate(character), character.role)
            # Under the result, so that saying last words does not scroll the choices away.
            below.insert(0, Leaf("departed", "games/zero/ending.html:departed", view))
            panels.append(_new_character(making))
        elif not state.scene:
            stage.append(
                Leaf("made", "games/zero/making.html:made", (cast_views.profile(character), seat))
            )
    layout = Layout(
        stage=tuple(stage),
        cast=cast_views.cards(state, context, controls=False),
        panels=tuple(panels),
        links=WORLD,
        my_turn=writing,
    )
    return Frame(layout, tuple(below), shows_rolls=not (writing or tales.more_to_read(state)))


def _new_character(making: tuple[int, cast_views.Advice]) -> Panel:
    return Panel(
        "zero-new", "A new character", (Leaf("again", "games/zero/making.html:form", making),)
    )


def _dashboard(state: Zero, context: ViewContext) -> Frame:
    cast = state.present(context.party)
    actors = tuple((each.seat, each.title) for each in cast if each.in_play)
    hits = min(fights.MOST_HITS, fights.HITS_PER_PLAYER * max(1, len(actors)))
    rulings = (state.several_points, state.recasting)
    panels = (
        story_views.stories_panel(state, context),
        story_views.cast_panel(state, context),
        Panel(
            "zero-fights",
            "Fights",
            (Leaf("fights", "games/zero/fights.html:start", (actors, hits, fights.MOST_HITS)),),
            "skull",
        ),
        Panel("zero-ending", "Ending", (Leaf("ending", "games/zero/ending.html:begin"),), "flag"),
        Panel(
            "zero-rulings",
            "Rulings",
            (Leaf("rulings", "games/zero/scenes.html:rulings", rulings),),
            "scale",
        ),
        *(cast_views.sheet(state, context, each) for each in cast),
    )
    nobody = (
        () if context.party.players else (Leaf("call-players", "games/table/invite.html:nobody"),)
    )
    begin = nobody if state.scene else (*nobody, Leaf("begin", "games/zero/scenes.html:begin"))
    rest = (Leaf("rest", "games/zero/scenes.html:rest"),) if state.scene else ()
    focus = _writing(state, context)
    layout = Layout(
        stage=(*_scene(state, controls=True), *(focus or _opening(state, context))),
        cast=(*cast_views.cards(state, context, controls=True), *rest),
        dock=_next_step(state, context) or begin,
        panels=panels,
        links=WORLD,
        gathering=not state.scene,
    )
    return Frame(layout, (), not focus and bool(state.scene), actors)


def _next_step(state: Zero, context: ViewContext) -> tuple[Region, ...]:
    """For the GM, while stories are being written or read out."""
    if read := story_views.being_read(state, context):
        return (Leaf("read-on", "games/zero/stories.html:read_on", read.next),)
    progress = story_views.progress(state, context)
    return (Leaf("collect", "games/zero/exercises.html:close", progress),) if progress else ()
