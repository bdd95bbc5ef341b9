"""The part of each screen that a roll leaves alone. Nothing here may read the rolls or the boss."""

from typing import NamedTuple

from games.rules.regions import Layout, Leaf, Link, Panel, Region
from games.rules.sight import Sight
from games.rules.zero import fights, tales, view_cast, view_stories, world
from games.rules.zero.state import Zero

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


def frame(state: Zero, sight: Sight) -> Frame:
    viewer = sight.viewer
    if state.phase != "playing":
        return Frame(_finale(state, sight))
    if viewer.is_gm:
        return _dashboard(state, sight)
    if viewer.seat is None:
        return _shared_screen(state, sight)
    return _phone(state, sight, viewer.seat)


def _finale(state: Zero, sight: Sight) -> Layout:
    viewer, everyone = sight.viewer, state.everyone().values()
    fates = Leaf("fates", "zero/ending.html:fates", tuple(map(view_cast.fate, everyone)))
    panels = () if viewer.is_screen else (view_stories.cast_panel(state, sight),)
    if state.phase == "ended":
        the_end = Leaf("the-end", "zero/ending.html:the_end")
        return Layout(stage=(the_end, fates), panels=panels, links=WORLD)
    farewells = tuple(
        Leaf(
            f"farewell-{each.number}",
            "zero/ending.html:farewell",
            (view_cast.fate(each), viewer.is_gm),
        )
        for each in everyone
        if viewer.is_gm or each.seat == viewer.seat
    )
    focus = _writing(state, sight)
    if viewer.is_screen and focus:
        return Layout(stage=focus)
    if not (farewells or viewer.is_gm):
        farewells = (Leaf("watching", "zero/ending.html:watching", viewer.is_player),)
    stage = (*focus, *farewells)
    if not viewer.is_gm:
        return Layout(stage=(*stage, fates), panels=panels, links=WORLD)
    secrets = sum(tale.secret for tale in state.tales.values())
    end = Leaf("end", "zero/ending.html:end", (sum(not each.fate for each in everyone), secrets))
    return Layout(
        stage=stage,
        dock=_next_step(state, sight) or (end,),
        panels=(view_stories.stories_panel(state, sight), *panels),
        links=WORLD,
    )


def _scene(state: Zero, *, controls: bool = False) -> tuple[Region, ...]:
    view = (state.scene, state.scene_title, state.scene + 1 if controls else None)
    return (Leaf("scene", "zero/scenes.html:scene", view),) if state.scene else ()


def _opening(state: Zero, sight: Sight) -> tuple[Region, ...]:
    if state.scene:
        return ()
    legends = world.legends(sight.shelf(world.LEGEND)[:OPENING_LEGENDS])
    lore = world.lore(sight.shelf(world.LORE)[:OPENING_LORE])
    if not (legends or lore):
        return () if sight.viewer.is_player else (Leaf("opening", "zero/world.html:new_world"),)
    return (Leaf("opening", "zero/world.html:opening", (tuple(legends), tuple(lore))),)


def _writing(state: Zero, sight: Sight) -> tuple[Region, ...]:
    if not (state.exercise or state.telling):
        return ()
    paper, progress = view_stories.own_paper(state, sight), view_stories.progress(state, sight)
    read = view_stories.being_read(state, sight)
    return (
        *([Leaf(f"paper-{paper.exercise}", "zero/exercises.html:paper", paper)] if paper else ()),
        *([Leaf("exercise", "zero/exercises.html:progress", progress)] if progress else ()),
        *([Leaf("telling", "zero/stories.html:telling", read)] if read else ()),
    )


def _shared_screen(state: Zero, sight: Sight) -> Frame:
    focus = _writing(state, sight)
    if view_stories.being_read(state, sight) and not state.exercise:
        # Somebody is reading aloud from it, and cannot wait for pages to turn.
        return Frame(Layout(stage=focus, gathering=not state.scene), shows_rolls=False)
    layout = Layout(
        stage=(*_scene(state), *(focus or _opening(state, sight))),
        cast=view_cast.cards(state, sight, controls=False),
        gathering=not state.scene,
    )
    return Frame(layout, shows_rolls=not focus)


def _phone(state: Zero, sight: Sight, seat: int) -> Frame:
    character, paper = state.cast.get(seat), view_stories.own_paper(state, sight)
    writing = paper is not None and not paper.done
    stage = list(_writing(state, sight))
    below = [*_opening(state, sight), *_scene(state)]
    panels = [view_stories.cast_panel(state, sight)]
    making = (character.number if character else 0, view_cast.advice())
    if character is None:
        stage.append(Leaf("making", "zero/making.html:first"))
        panels.append(_new_character(making))
    else:
        panels.insert(0, view_cast.sheet(state, sight, character))
        if character.in_play:
            vitals = sight.once(("zero.mine", seat), character, lambda: view_cast.vitals(character))
            stage.append(Leaf("mine", "zero/cast.html:mine", vitals))
        if character.fate:
            view = (view_cast.fate(character), character.role)
            # Under the result, so that saying last words does not scroll the choices away.
            below.insert(0, Leaf("departed", "zero/ending.html:departed", view))
            panels.append(_new_character(making))
        elif not state.scene:
            stage.append(
                Leaf("made", "zero/making.html:made", (view_cast.profile(character), seat))
            )
    layout = Layout(
        stage=tuple(stage),
        cast=view_cast.cards(state, sight, controls=False),
        panels=tuple(panels),
        links=WORLD,
        my_turn=writing,
    )
    return Frame(layout, tuple(below), shows_rolls=not (writing or tales.more_to_read(state)))


def _new_character(making: tuple[int, view_cast.Advice]) -> Panel:
    return Panel("zero-new", "A new character", (Leaf("again", "zero/making.html:form", making),))


def _dashboard(state: Zero, sight: Sight) -> Frame:
    cast = state.present(sight.party)
    actors = tuple((each.seat, each.title) for each in cast if each.in_play)
    hits = min(fights.MOST_HITS, fights.HITS_PER_PLAYER * max(1, len(actors)))
    rulings = (state.several_points, state.recasting)
    panels = (
        view_stories.stories_panel(state, sight),
        view_stories.cast_panel(state, sight),
        Panel(
            "zero-fights",
            "Fights",
            (Leaf("fights", "zero/fights.html:start", (actors, hits, fights.MOST_HITS)),),
            "skull",
        ),
        Panel("zero-ending", "Ending", (Leaf("ending", "zero/ending.html:begin"),), "flag"),
        Panel(
            "zero-rulings",
            "Rulings",
            (Leaf("rulings", "zero/scenes.html:rulings", rulings),),
            "scale",
        ),
        *(view_cast.sheet(state, sight, each) for each in cast),
    )
    nobody = () if sight.party.players else (Leaf("call-players", "table/invite.html:nobody"),)
    begin = nobody if state.scene else (*nobody, Leaf("begin", "zero/scenes.html:begin"))
    rest = (Leaf("rest", "zero/scenes.html:rest"),) if state.scene else ()
    focus = _writing(state, sight)
    layout = Layout(
        stage=(*_scene(state, controls=True), *(focus or _opening(state, sight))),
        cast=(*view_cast.cards(state, sight, controls=True), *rest),
        dock=_next_step(state, sight) or begin,
        panels=panels,
        links=WORLD,
        gathering=not state.scene,
    )
    return Frame(layout, (), not focus and bool(state.scene), actors)


def _next_step(state: Zero, sight: Sight) -> tuple[Region, ...]:
    """For the GM, while stories are being written or read out."""
    if read := view_stories.being_read(state, sight):
        return (Leaf("read-on", "zero/stories.html:read_on", read.next),)
    progress = view_stories.progress(state, sight)
    return (Leaf("collect", "zero/exercises.html:close", progress),) if progress else ()
