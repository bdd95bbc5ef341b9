"""A drafted job is whole, and fair, at every rating."""

import random
import re
from functools import partial

import pytest

from guild.adventure.rules.pay import PAY, TOP_RATING
from guild.adventure.rules.responsibilities import DECK
from guild.noticeboard.rules import plans
from guild.noticeboard.rules.difficulty import band, dangers, squads_of, strain, usual_party
from guild.noticeboard.rules.drafting import draft
from guild.noticeboard.rules.drafting_parts import parts
from guild.noticeboard.rules.threats import threat_of


def drafted(rating, seed):
    return draft(rating, partial(random.Random(f"{rating} {seed}").randint, 1))


@pytest.mark.parametrize("rating", range(1, TOP_RATING + 1))
def test_a_draft_suits_its_rating(rating):
    party = usual_party(rating)
    for seed in range(12):
        job = drafted(rating, seed)
        guards, finale = (squads_of(card.foes) for card in job.scenes if card.foes)
        assert job.briefing.rating == rating
        assert band(strain(guards, party)) in ("Easy", "Fair")
        assert strain(guards, party) < strain(finale, party) < 1
        assert strain(finale, party) > 0.3
        traps = [trap for card in job.scenes for trap in card.traps]
        assert [each for each in dangers(guards + finale, party, traps) if not each.luck] == []
        loot = [find for card in job.scenes for find in card.loot]
        assert sum(find.worth for find in loot) == PAY.at(rating).treasure
        assert [card.finale for card in job.scenes] == [False] * 4 + [True]


def test_every_slot_is_filled_and_every_sentence_starts_with_a_capital():
    for seed in range(150):
        job = drafted(3, seed)
        texts = [job.briefing.summary, job.notes]
        for card in job.scenes:
            texts += [card.aloud, card.notes, *(each.moment for each in card.temptations)]
        assert re.findall(r"[{}].*|^[a-z].*|\. [a-z].*", "\n".join(texts), re.MULTILINE) == []


@pytest.mark.parametrize("rating", range(1, TOP_RATING + 1))
def test_a_draft_names_what_its_responsibilities_are_judged_by(rating):
    job = drafted(rating, 0)
    terms = r"Deadline: .+\. Appraiser’s figure: ([\d,]+) gold\. Prototype: (.+?)\. .+misbehaves.+"
    figure, prototype = re.fullmatch(terms, job.briefing.terms).groups()
    worths = [find.worth for card in job.scenes for find in card.loot]
    assert max(worths) < int(figure.replace(",", "")) <= sum(worths)
    assert any(prototype in each.moment for card in job.scenes for each in card.temptations)


def test_drafts_differ():
    jobs = [drafted(2, seed) for seed in range(150)]
    assert {job.name for job in jobs} == {errand.title for errand in parts().errands}
    assert {job.scenes[0].picture for job in jobs} == set(map(plans.key, parts().sites))
    leaders = {job.scenes[-1].foes[0].name for job in jobs}
    assert leaders == {gang.leader.name for gang in parts().gangs}


def test_the_parts_name_only_what_exists():
    named = {key for gang in parts().gangs for key in gang.leaders + gang.followers}
    assert [key for key in named if threat_of(f"monster:{key}", {}) is None] == []
    tempted = {each.responsibility for each in parts().temptations}
    assert tempted == {card.name for card in DECK.cards}
