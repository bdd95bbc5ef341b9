"""A job, told afterwards."""

from games.engine.people import Party
from games.engine.recap import RecapSection
from games.engine.text import listing
from guild.job.rules import handover
from guild.job.rules.state import Job
from guild.sheet.screens.parts import STATES


def recap(job: Job, party: Party) -> list[RecapSection]:
    members = []
    for _, member in sorted(job.members.items()):
        sheet = member.sheet
        parts = (
            f"{sheet.name}, {sheet.ancestry} {sheet.calling}, played by {member.player(party)}.",
            member.duties and f"Responsible as {listing(each.name for each in member.duties)}.",
            sheet.fate in STATES and f"{STATES[sheet.fate]}.",
            member.last_words and f"Last words: “{member.last_words}”",
        )
        members.append(" ".join(part for part in parts if isinstance(part, str) and part))
    notes = (f"Evening {n}: {note}" for n, note in sorted(job.left_off.items()) if note)
    valuables = (f"{each.name}: {each.gold:,} gold." for each in handover.valuables(job))
    sections = (
        RecapSection(job.title, tuple(filter(None, (job.summary, *notes)))),
        RecapSection("The party", tuple(members)),
        RecapSection("Recovered for the Guild", tuple(valuables)),
    )
    return [section for section in sections if section.paragraphs]
