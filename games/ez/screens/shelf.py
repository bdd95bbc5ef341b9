"""What EZ adds to the shelf and the editor."""

from games.engine.regions import Region
from games.ez.rules.preparation import Choose
from games.ez.rules.state import Ez
from games.stories.screens.hooks import Hooks, Shelved, button


def _buttons(shelved: Shelved) -> tuple[Region, ...]:
    game, context = shelved.snapshot.game, shelved.context
    if not (game and isinstance(game.state, Ez)) or Choose.why_not(game.state, context.viewer):
        return ()
    args = {"premise": shelved.ref.key, "own": shelved.ref.own}
    return (button(f"{shelved.id}-run", "Run it", Choose.op, args, icon="play", then=context.base),)


SHELF = Hooks(label=lambda adventure: adventure.told.genre, buttons=_buttons)
