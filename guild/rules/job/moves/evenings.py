"""A job that takes several evenings. Ending one is not a rest."""

from games.rules.commands import Who
from games.rules.people import Party, Viewer
from games.rules.play import Play
from games.rules.refusal import Refusal
from games.rules.text import Story, listing
from guild.rules.job.moves.base import JobMove, Number
from guild.rules.job.state import Job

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


class EndEvening(JobMove):
    op = "job.end_evening"
    note: Story = ""

    def make(self, job: Job, play: Play) -> None:
        """Sent again between evenings, it rewrites the note."""
        job.between_evenings, job.left_off[job.evening] = True, self.note
        notes = [self.note and f"Where we left off: {self.note}", reminder(job)]
        play.say(f"Evening {job.evening} ends.", notes=filter(None, notes))


class BeginEvening(JobMove):
    op = "job.begin_evening"
    evening: Number
    overrule: bool = False

    @classmethod
    def barred(cls, state: Job, viewer: Viewer) -> str | None:
        return None if state.between_evenings else "The evening has already begun."

    def make(self, job: Job, play: Play) -> None:
        if self.evening != job.evening + 1:
            raise Refusal(f"The next evening is number {job.evening + 1}. Look again.")
        waiting = listing(map(play.party.name, yet_to_consent(job, play.party)))
        if waiting and not self.overrule:
            raise Refusal(f"A job this long needs the players' consent. Ask {waiting}.")
        play.rely("consent")
        job.evening, job.between_evenings = self.evening, False
        notes = [f"The GM overruled this: no consent from {waiting}."] if waiting else []
        play.say(f"Evening {job.evening} begins.", notes=notes)


class Consent(JobMove):
    op = "job.consent"
    who = Who.PLAYER
    agree: bool = False

    @classmethod
    def barred(cls, state: Job, viewer: Viewer) -> str | None:
        due = state.between_evenings and state.evening >= CONSENT_AFTER
        return None if due else "Consent is asked once the fourth evening has ended."

    def make(self, job: Job, play: Play) -> None:
        if job.consent.get(play.seat) != self.agree:
            job.consent[play.seat] = self.agree
            play.say(
                f"{play.name} {'agrees to play on' if self.agree else 'would sooner wrap up'}."
            )


MOVES = (EndEvening, BeginEvening, Consent)
