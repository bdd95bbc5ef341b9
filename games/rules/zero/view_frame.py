"""The part of each screen that a roll leaves alone. Nothing here may read the rolls or the boss."""

from typing import NamedTuple

from games.rules.regions import Layout, Leaf, Link, Panel, Region
from games.rules.sight import Sight
from games.rules.zero import fights, view_cast, view_stories, world
from games.rules.zero.seating import present
from games.rules.zero.state import Character, Zero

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
    if state.phase == "ended":
        stage = (Leaf("the-end", "zero/ending.html:the_end"), *_fates(state))
        panels = () if viewer.is_screen else (view_stories.cast_panel(state, sight),)
        return Frame(Layout(stage=stage, panels=panels, links=WORLD))
    if viewer.is_gm:
        return _dashboard(state, sight)
    return (
        _shared_screen(state, sight) if viewer.seat is None else _phone(state, sight, viewer.seat)
    )


def _scene(state: Zero, *, controls: bool = False) -> tuple[Region, ...]:
    view = (state.scene, state.scene_title, state.scene + 1 if controls else None)
    return (Leaf("scene", "zero/scenes.html:scene", view),) if state.scene else ()


def _opening(state: Zero, sight: Sight) -> tuple[Region, ...]:
    if state.scene or state.phase != "playing":
        return ()
    legends = world.legends(sight.shelf(world.LEGEND)[:OPENING_LEGENDS])
    lore = world.lore(sight.shelf(world.LORE)[:OPENING_LORE])
    if not (legends or lore):
        return () if sight.viewer.is_player else (Leaf("opening", "zero/world.html:new_world"),)
    return (Leaf("opening", "zero/world.html:opening", (tuple(legends), tuple(lore))),)


def _fates(state: Zero) -> tuple[Region, ...]:
    if state.phase == "playing":
        return ()
    fates = tuple(view_cast.fate(each) for each in state.everyone().values())
    return (Leaf("fates", "zero/ending.html:fates", fates),)


def _farewells(state: Zero, characters: list[Character], *, folded: bool) -> tuple[Region, ...]:
    return tuple(
        Leaf(f"farewell-{each.number}", "zero/ending.html:farewell", (view_cast.fate(each), folded))
        for each in characters
        if state.phase == "ending"
    )


def _writing(state: Zero, sight: Sight) -> tuple[Region, ...]:
    paper, progress = view_stories.own_paper(state, sight), view_stories.progress(state, sight)
    return (
        *([Leaf(f"paper-{paper.exercise}", "zero/exercises.html:paper", paper)] if paper else ()),
        *([Leaf("exercise", "zero/exercises.html:progress", progress)] if progress else ()),
        *view_stories.telling(state, sight),
    )


def _shared_screen(state: Zero, sight: Sight) -> Frame:
    focus = _writing(state, sight) or _fates(state)
    layout = Layout(
        stage=(*_scene(state), *(focus or _opening(state, sight))),
        cast=view_cast.cards(state, sight, controls=False),
        gathering=not state.scene,
    )
    return Frame(layout, shows_rolls=not _writing(state, sight))


def _phone(state: Zero, sight: Sight, seat: int) -> Frame:
    character, paper = state.cast.get(seat), view_stories.own_paper(state, sight)
    writing = paper is not None and not paper.done
    mine = [each for each in state.everyone().values() if each.seat == seat]
    stage = [*_writing(state, sight), *_farewells(state, mine, folded=False)]
    below = [*_opening(state, sight), *_scene(state)]
    panels = [view_stories.cast_panel(state, sight)]
    making = (character.number if character else 0, view_cast.advice())
    if character is None:
        stage.append(Leaf("making", "zero/making.html:first"))
        panels.append(_new_character(making))
    else:
        panels.insert(0, view_cast.sheet(state, character, screen=""))
        if character.in_play:
            stage.append(Leaf("mine", "zero/cast.html:mine", view_cast.vitals(character)))
        if character.fate and state.phase == "playing":
            view = (view_cast.fate(character), character.role)
            leaf = Leaf("departed", "zero/ending.html:departed", view)
            (below if character.role else stage).append(leaf)
            panels.append(_new_character(making))
        elif not state.scene and not character.fate:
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
    return Frame(layout, tuple(below), shows_rolls=not writing)


def _new_character(making: tuple[int, view_cast.Advice]) -> Panel:
    return Panel("zero-new", "A new character", (Leaf("again", "zero/making.html:form", making),))


def _dashboard(state: Zero, sight: Sight) -> Frame:
    cast = present(state, sight.party)
    actors = tuple((each.seat, each.title) for each in cast if each.in_play)
    hits = min(fights.MOST_HITS, fights.HITS_PER_PLAYER * max(1, len(actors)))
    rulings = (state.several_points, state.recasting, state.phase == "ending")
    panels = (
        view_stories.stories_panel(state, sight),
        view_stories.cast_panel(state, sight),
        Panel(
            "zero-fights",
            "Fights",
            (Leaf("fights", "zero/fights.html:start", (actors, hits, fights.MOST_HITS)),),
            "skull",
        ),
        Panel(
            "zero-rulings",
            "Ending",
            (Leaf("rulings", "zero/scenes.html:rulings", rulings),),
            "flag",
        ),
        *(view_cast.sheet(state, each, screen=f"{sight.base}as/{each.seat}/") for each in cast),
    )
    rest = (Leaf("rest", "zero/scenes.html:rest"),) if state.scene else ()
    layout = Layout(
        stage=(*_scene(state, controls=True), *_writing(state, sight), *_opening(state, sight)),
        cast=(*view_cast.cards(state, sight, controls=True), *rest),
        dock=_next_step(state, sight),
        panels=panels,
        links=WORLD,
        gathering=not state.scene,
    )
    below = _farewells(state, list(state.everyone().values()), folded=True)
    return Frame(layout, below, not state.exercise and bool(state.scene), actors)


def _next_step(state: Zero, sight: Sight) -> tuple[Region, ...]:
    if progress := view_stories.progress(state, sight):
        return (Leaf("next-step", "zero/exercises.html:close", progress),)
    if state.phase == "ending":
        undecided = sum(not each.fate for each in state.everyone().values())
        return (Leaf("next-step", "zero/ending.html:end", undecided),)
    return () if state.scene else (Leaf("next-step", "zero/scenes.html:begin"),)
