"""Move a roll's tokens, and say where each went and why."""

from games.engine.context import MoveContext
from games.engine.people import Party
from games.engine.reports import Flow
from games.engine.text import count, listing
from games.ez.rules.resolution import Outcome, resolve
from games.ez.rules.state import GM, Ez, Rolled, anchor, holder_name


def outcome_of(rolled: Rolled) -> Outcome[int]:
    challenge = rolled.challenge
    return resolve(
        rolled.die, challenge.specialty, challenge.actor, challenge.stakes, rolled.unruled_to_gm
    )


def move_tokens(state: Ez, rolled: Rolled, direction: int = 1) -> None:
    """Settle a roll or, with a direction of -1, put its tokens back where they were."""
    outcome = outcome_of(rolled)
    for holder, stake in rolled.challenge.stakes.items():
        state.give(holder, direction * (outcome.refunded.get(holder, 0) - abs(stake)))
    state.gm_tokens += direction * outcome.to_gm
    state.out_of_play += direction * outcome.out_of_play


def tokens_of(spent: dict[int, int], party: Party) -> str:
    """Return "Mara's token" or "3 tokens (Mara 1, the GM 2)"."""
    total = sum(spent.values())
    if total == 1:
        return f"{holder_name(next(iter(spent)), party)}'s token"
    names = [
        holder_name(holder, party) + (f" ×{tokens}" if tokens > 1 else "")
        for holder, tokens in sorted(spent.items())
    ]
    return f"{count(total, 'token')} from {listing(names)}"


def unruled(spent: dict[int, int], to_gm: bool, party: Party) -> str:
    """The sentence for tokens whose destination the published rules do not give."""
    if to_gm:
        return f"By this table's setting, the GM takes {tokens_of(spent, party)}."
    verb = "leaves" if sum(spent.values()) == 1 else "leave"
    return f"By our ruling, {tokens_of(spent, party)} {verb} play."


def _where_they_went(rolled: Rolled, outcome: Outcome[int], party: Party) -> list[str]:
    spent = {holder: abs(stake) for holder, stake in rolled.challenge.stakes.items()}
    if not spent:
        return []
    tokens = tokens_of(spent, party)
    if outcome.reason == "unneeded":
        verb = "goes" if sum(spent.values()) == 1 else "go"
        return [f"The die was enough and nobody hindered, so {tokens} {verb} back."]
    if outcome.reason == "decisive":
        return [f"The tokens made the difference, so the GM takes {tokens}."]
    if outcome.reason == "unruled":
        why = "It worked despite the hindering." if outcome.success else "The attempt failed."
        return [f"{why} {unruled(spent, rolled.unruled_to_gm, party)}"]
    actor = rolled.challenge.actor
    del spent[actor]
    notes = [f"{party.name(actor)} failed at their own specialty, so their token comes back."]
    return notes + [f"Out of play: {tokens_of(spent, party)}."] * bool(spent)


def _sum(rolled: Rolled, result: int) -> str:
    stakes = rolled.challenge.stakes.values()
    helping, hindering = sum(s for s in stakes if s > 0), -sum(s for s in stakes if s < 0)
    terms = ["− 1 specialty"] * rolled.challenge.specialty
    terms += [f"− {helping} help"] * bool(helping) + [f"+ {hindering} hinder"] * bool(hindering)
    total = str(result).replace("-", "−")
    return " ".join([str(rolled.die), *terms, f"= {total}"]) if terms else f"rolled {rolled.die}"


def report(state: Ez, context: MoveContext, rolled: Rolled, preface: str = "") -> None:
    outcome, challenge = outcome_of(rolled), rolled.challenge
    name = state.character_name(challenge.actor, context.party)
    attempt = f"{name} ({challenge.goal})" if challenge.goal else name
    flows = [Flow("result", anchor(holder), n) for holder, n in outcome.refunded.items()]
    flows += [Flow("result", anchor(GM), outcome.to_gm), Flow("result", "out", outcome.out_of_play)]
    context.say(
        f"{preface}{attempt}: {_sum(rolled, outcome.result)}.",
        verdict="Success." if outcome.success else "Failure.",
        tone="good" if outcome.success else "bad",
        notes=_where_they_went(rolled, outcome, context.party),
        flows=[flow for flow in flows if flow.tokens],
        concerns={challenge.actor, *challenge.stakes} - {GM},
    )
