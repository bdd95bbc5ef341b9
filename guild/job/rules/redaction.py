"""A job as one seat may know it: without another's hidden DC, hidden foes or foes' hit points."""

from guild.job.rules.moves.fight import order
from guild.job.rules.moves.foes import known_to
from guild.job.rules.state import Job


def redact(job: Job, reader: int) -> None:
    if job.call and job.call.keeper not in (None, reader):
        job.call.dc = job.call.keeper = None
    unknown = {key for key, foe in job.foes.items() if not known_to(foe, reader)}
    if job.fight and job.fight.turn in unknown:
        keys = [fighter.key for fighter in order(job)]
        at = keys.index(job.fight.turn)
        job.fight.turn = next(key for key in keys[at:] + keys[:at] if key not in unknown)
    job.foes = {key: foe for key, foe in job.foes.items() if key not in unknown}
    for foe in job.foes.values():
        if foe.keeper != reader:
            foe.hp, foe.max_hp = min(foe.hp, 1), 1
