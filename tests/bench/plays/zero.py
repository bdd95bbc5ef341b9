"""Everyone rolling in turn, with Power Points, wounds and a new scene to restore them."""

from games.zero import demo as zero_demo


def prepare():
    table = zero_demo.make()
    # The demo's scene has a clock, whose removal would be a second entry for one timed tap.
    table.tap("Sam", "zero.new_scene", scene=table.snapshot.game.state.scene + 1)
    return table


def taps(table):
    state = table.snapshot.game.state
    cast = {name: state.cast[table.seat(name)] for name in zero_demo.PARTY}
    after = {name: state.after(character.seat) for name, character in cast.items()}
    scene = state.scene
    while True:
        for options in ({}, {"bonus": [0]}, {"hard": True, "power": 1}, {"bonus": [0, 1]}):
            for name, character in cast.items():
                roll = {"after": after[name], "trait": character.best_trait, **options}
                after[name] = yield name, "zero.roll", roll
        yield "Sam", "zero.set_health", {"character": cast["Mara"].number, "health": 1}
        scene += 1
        yield "Sam", "zero.new_scene", {"scene": scene}
