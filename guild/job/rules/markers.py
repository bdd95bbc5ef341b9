"""Who can have a marker on a map: the party, and the foes that everyone can see."""

from games.engine.memo import Identity, memoised
from games.engine.people import Party
from games.pictures.rules.markers import Piece
from guild.job.rules.state import Job


def pieces(job: Job, party: Party) -> tuple[Piece, ...]:
    """Every screen asks on every tap, and is given the same answer."""
    return _pieces(Identity(job))


@memoised
def _pieces(state: Identity[Job]) -> tuple[Piece, ...]:
    job = state.value
    characters = (
        Piece(f"character-{n}", member.sheet.name, seat=member.seat, down=not member.sheet.hp)
        for n, member in sorted(job.members.items())
    )
    foes = (
        Piece(key, foe.name, foe=True, down=not foe.hp)
        for key, foe in sorted(job.foes.items())
        if not foe.hidden
    )
    return (*characters, *foes)
