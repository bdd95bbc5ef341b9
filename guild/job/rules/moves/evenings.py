"""A job that takes several evenings. Ending one is not a rest."""

from collections.abc import Mapping

from games.engine.commands import Who
from games.engine.context import MoveContext
from games.engine.people import Party, Viewer
from games.engine.refusal import Refusal
from games.engine.text import Story, listing
from guild.job.rules.moves.base import JobMove, Number
from guild.job.rules.state import Job

REMIND_AFTER = 3
CONSENT_AFTER = 4


def reminder(job: Job) -> str:
    if job.evening < REMIND_AFTER:
        return ""
    if job.evening == REMIND_AFTER:
        return (
            "That makes three evenings. Finish on the next, or cut the story into two adventures."
        )
    return "A job runs past four evenings only if the players agree."


def yet_to_consent(job: Job, party: Party) -> list[int]:
    if job.evening < CONSENT_AFTER:
        return []
    seats = {member.seat for member in job.members.values()}
    return [p.seat for p in party.players if p.seat in seats and not job.consent.get(p.seat)]


class WriteLeftOff(JobMove):
    """It names its evening, so that words which arrive late still join the right note."""

    op = "job.write_left_off"
    # Without one, this evening.
    evening: Number | None = None
    # Without one, the note stays as it is.
    note: Story | None = None

    def stored(self, state: Job, context: MoveContext) -> Mapping[str, object]:
        return {"note": state.left_off.get(self.evening or state.evening, "")}

    def apply(self, job: Job, context: MoveContext) -> None:
        self._save_note(job, context)

    def _save_note(self, job: Job, context: MoveContext) -> None:
        evening = self.evening or job.evening
        if evening > job.evening:
            raise Refusal(f"Evening {evening} has not begun.")
        context.rely("evening")
        if self.note is not None:
            job.left_off[evening] = self.note


class EndEvening(WriteLeftOff):
    op = "job.end_evening"

    def apply(self, job: Job, context: MoveContext) -> None:
        self._save_note(job, context)
        if job.between_evenings or self.evening not in (None, job.evening):
            return
        job.between_evenings, note = True, job.left_off.get(job.evening)
        notes = [note and f"Where we left off: {note}", reminder(job)]
        asked = yet_to_consent(job, context.party)
        context.say(f"Evening {job.evening} ends.", notes=filter(None, notes), concerns=asked)


class BeginEvening(JobMove):
    op = "job.begin_evening"
    turning_point = "a new evening"
    evening: Number
    overrule: bool = False

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        return None if state.between_evenings else "The evening has already begun."

    def apply(self, job: Job, context: MoveContext) -> None:
        if self.evening != job.evening + 1:
            raise Refusal(f"The next evening is number {job.evening + 1}. Look again.")
        waiting = listing(map(context.party.name, yet_to_consent(job, context.party)))
        if waiting and not self.overrule:
            raise Refusal(f"A job this long needs the players' consent. Ask {waiting}.")
        context.rely("consent")
        job.evening, job.between_evenings = self.evening, False
        notes = [f"The GM overruled this: no consent from {waiting}."] if waiting else []
        context.say(f"Evening {job.evening} begins.", notes=notes)


class Consent(JobMove):
    op = "job.consent"
    who = Who.PLAYER
    agree: bool = False

    @classmethod
    def state_error(cls, state: Job, viewer: Viewer) -> str | None:
        due = state.between_evenings and state.evening >= CONSENT_AFTER
        return None if due else "Consent is asked once the fourth evening has ended."

    def apply(self, job: Job, context: MoveContext) -> None:
        if job.consent.get(context.seat) != self.agree:
            context.rely("between_evenings")
            job.consent[context.seat] = self.agree
            context.say(
                f"{context.name} {'agrees to play on' if self.agree else 'would sooner wrap up'}."
            )


MOVES = (WriteLeftOff, EndEvening, BeginEvening, Consent)
