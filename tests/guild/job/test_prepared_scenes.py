"""A prepared job in the field: its foes, traps, loot and temptations, and who may know of them."""

import pytest

from guild.adventure.rules.responsibilities import DECK
from guild.fifth_edition.catalogue import GOODS
from guild.fifth_edition.srd import CLASSES
from guild.job.rules.ideas import content, ideas
from guild.job.rules.markers import pieces
from guild.job.rules.state import Memory, whose_turn
from guild.noticeboard.rules.outline import Find, FoeGroup, JobCard
from tests.guild.job.party import ASH, BRIN, COLE
from tests.guild.noticeboard.cast import MILL, PIT, SECRETS, shelve
from tests.support.sitting import SCREEN

TRAP = PIT.model_dump()


def run(job, outline=MILL):
    shelve(job, outline)
    job.tap("Sam", "job.choose_adventure", key="mill", own=True)
    return job


@pytest.fixture
def mill(job):
    return run(job)


def start(table, card="yard"):
    stage = table.state.storyline.stage
    return table.tap("Sam", "job.start_scene", scene=stage.place + 1 if stage else 1, card=card)


def names(table):
    return [foe.name for _, foe in sorted(table.state.foes.items())]


def with_card(**fields):
    return MILL.model_copy(update={"scenes": (JobCard(id="yard", **fields),)})


def test_one_tap_starts_a_scene_with_its_foes_and_one_takes_it_back(mill):
    entry = start(mill)
    assert names(mill) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Lurker"]
    assert "Enter Goblin 1, Goblin 2, Goblin 3 and Goblin 4." in mill.told
    assert not mill.last.faces
    assert "Flour lies like snow." in mill.reads(SCREEN)
    mill.undo("Sam", entry)
    assert not mill.state.foes


def test_nobody_else_learns_what_is_on_the_cards(mill):
    start(mill)
    mill.tap("Sam", "job.scale_fight", card="yard")
    mill.tap("Sam", "job.scale_fight", card="loft")
    assert all(word in mill.page("Sam") for word in SECRETS if word != "Ghoul")
    for name in ("Mara", SCREEN):
        assert not [word for word in SECRETS if word in mill.page(name)]
    mill.tap("Sam", "table.hand_over", seat=mill.seat("Tom"))
    shown = mill.page("Tom")
    assert not [word for word in SECRETS if word != "Ghoul" and word in shown]


def test_a_hidden_foe_has_no_marker_until_it_is_shown(mill):
    start(mill)
    party = mill.snapshot.table.party
    assert [each.name for each in pieces(mill.state, party)] == [
        "Ash",
        "Brin",
        "Cole",
        *names(mill)[:4],
    ]
    mill.tap("Sam", "job.show_foe", foe=max(mill.state.foes))
    assert pieces(mill.state, party)[-1].name == "Lurker"


def test_the_next_scene_leaves_its_foes_behind_but_not_the_gms_own(mill):
    start(mill)
    mill.tap("Sam", "job.add_foes", monster="monster:wolf")
    start(mill, "loft")
    assert sorted(names(mill)) == ["Grindle", "Wolf"]


def test_the_next_scenes_foes_join_a_fight_that_is_still_on(mill):
    start(mill)
    mill.tap("Sam", "job.start_fight")
    start(mill, "loft")
    assert mill.state.fight
    assert len(names(mill)) == 6


def test_the_next_scene_ends_a_fight_that_is_won(mill):
    start(mill)
    mill.tap("Sam", "job.start_fight")
    mill.tap("Sam", "job.damage", foes=sorted(mill.state.foes)[:4], amount=50)
    start(mill, "loft")
    assert (mill.state.fight, names(mill)) == (None, ["Grindle"])


def test_a_card_with_too_many_foes_is_refused_and_an_unknown_monster_is_left_out(job):
    run(job, with_card(foes=(FoeGroup(monster="monster:rat", count=20),) * 3))
    assert "at most 40 foes" in job.refused("Sam", "job.start_scene", scene=1, card="yard")
    shelve(job, with_card(foes=(FoeGroup(), FoeGroup(monster="monster:rat"))))
    start(job)
    assert names(job) == ["Rat"]


def test_a_fight_scales_to_the_party_in_a_tap_and_back(mill):
    start(mill)
    written = mill.state.foes
    mill.tap("Sam", "job.scale_fight", card="yard")
    assert len(names(mill)) < len(written)
    assert "Lurker" in names(mill)
    assert "Back to as written" in mill.reads("Sam")
    mill.tap("Sam", "job.scale_fight", card="yard", scaled=False)
    numbers = {key: (foe.name, foe.hp, foe.weakened) for key, foe in mill.state.foes.items()}
    assert numbers == {key: (foe.name, foe.hp, False) for key, foe in written.items()}


def test_a_fight_that_is_scaled_beforehand_starts_scaled(job):
    run(job, with_card(foes=(FoeGroup(monster="monster:hill-giant"),)))
    job.tap("Sam", "job.scale_fight", card="yard")
    assert "half damage" in job.reads("Sam")
    start(job)
    [(key, giant)] = job.state.foes.items()
    assert giant.weakened
    assert giant.hp < 105
    job.tap("Sam", "job.heal", characters=[BRIN], amount=20, how=["temporary"])
    job.act("Sam", key, "action/greatclub", BRIN, faces=[19, 5, 5, 5])
    assert job.sheet(BRIN).temporary_hp == 20 - (15 + 5) // 2


def test_scaling_in_a_fight_keeps_wounds_and_the_turn_and_is_done_in_the_open(mill):
    start(mill)
    first = min(mill.state.foes)
    mill.tap("Sam", "job.start_fight")
    mill.tap("Sam", "job.damage", foes=[first], amount=3)
    turn = whose_turn(mill.state).key
    mill.tap("Sam", "job.scale_fight", card="yard")
    assert (mill.state.foes[first].hp, whose_turn(mill.state).key) == (4, turn)
    assert "The GM scaled a fight to the party." in mill.reads("Mara")


def test_scaling_says_what_it_changed_and_names_no_hidden_foe(mill):
    start(mill)
    mill.tap("Sam", "job.scale_fight", card="yard")
    assert "Goblin 4 keep" in mill.reads("Sam")
    mill.tap("Sam", "job.scale_fight", card="yard", scaled=False)
    assert "Lurker" not in " ".join(mill.last.notes)
    assert mill.last.notes[0].startswith("Enter Goblin")


def test_a_scaled_fight_is_scaled_again_when_the_party_changes(job):
    run(job, with_card(foes=(FoeGroup(monster="monster:goblin", count=6),)))
    start(job)
    job.tap("Sam", "job.scale_fight", card="yard")
    assert "already as near" in job.refused("Sam", "job.scale_fight", card="yard")
    before = names(job)
    job.tap("Sam", "job.heal", characters=[ASH, BRIN, COLE], amount=40, how=["temporary"])
    assert "Scale again" in job.reads("Sam")
    job.tap("Sam", "job.scale_fight", card="yard")
    assert len(names(job)) > len(before)
    assert "Back to as written" in job.reads("Sam")


@pytest.mark.parametrize(("condition", "stays"), [("restrained", False), ("poisoned", True)])
def test_a_trap_lets_go_at_the_next_scene_but_its_poison_stays(job, condition, stays):
    trap = PIT.model_copy(update={"condition": condition, "damage": "", "dc": 30})
    run(job, with_card(traps=(trap,)))
    start(job)
    job.tap("Sam", "job.spring_trap", trap=trap.model_dump(), characters=[ASH])
    entry = start(job, None)
    assert (condition in job.sheet(ASH).conditions) == stays
    job.undo("Sam", entry)
    assert condition in job.sheet(ASH).conditions


def test_the_last_scene_offers_the_way_home(mill):
    for card in MILL.scenes:
        assert "Finish the job" not in mill.reads("Sam")
        start(mill, card.id)
    assert "Finish the job" in mill.reads("Sam")


def test_foes_that_the_gm_adds_are_judged_too(job):
    job.tap("Sam", "job.add_foes", monster="monster:ogre", count=2)
    job.tap("Sam", "job.add_foes", name="Scarecrow", hp=5)
    shown = job.reads("Sam")
    assert "Overwhelming" in shown
    assert "Ogre’s Greatclub could kill" in shown
    assert "for want of a stat block: Scarecrow" in shown
    assert "Scale to the party" not in shown
    assert "Overwhelming" not in job.reads("Mara")


def test_a_warning_on_the_gms_open_screen_does_not_name_a_hidden_foe(job):
    job.tap("Sam", "job.add_foes", monster="monster:ogre", hidden=True)
    assert "A hidden foe could kill" in job.reads("Sam")


def test_a_trap_rolls_each_save_and_deals_its_damage_and_condition(job):
    whole = {number: job.sheet(number).hp for number in (ASH, BRIN, COLE)}
    faces = [2, 3, 1, 20]
    entry = job.tap("Sam", "job.spring_trap", trap=TRAP, characters=[ASH, COLE], faces=faces)
    assert [whole[n] - job.sheet(n).hp for n in whole] == [5, 0, 2]
    assert [n for n in whole if "prone" in job.sheet(n).conditions] == [ASH]
    assert job.last.verdict == "Caught."
    assert "Oubliette" in job.reads(SCREEN)
    line = next(each for each in job.state.recent[entry].lines if each.outcome == "failed")
    job.tap("Sam", "job.rule", entry=entry, line=line.id, ruling="saved")
    assert (whole[ASH] - job.sheet(ASH).hp, job.sheet(ASH).conditions) == (2, {})


def test_a_trap_needs_somebody_to_catch_and_the_gm_to_spring_it(job):
    assert "Choose who first" in job.refused("Sam", "job.spring_trap", trap=TRAP)
    assert "GM" in job.refused("Mara", "job.spring_trap", trap=TRAP, characters=[ASH])


def test_loot_is_handed_out_once_and_valuables_are_the_guilds(mill):
    start(mill)
    one = {"card": "yard", "find": "yard/0/Candelabrum"}
    entry = mill.tap("Sam", "job.hand_out_loot", **one, character=COLE)
    assert "Cole picks up: Candelabrum. It is Guild property, worth 90 gold" in mill.told
    assert "already" in mill.refused("Sam", "job.hand_out_loot", **one, character=ASH)
    mill.undo("Sam", entry)
    start(mill, "loft")
    mill.tap("Sam", "job.hand_out_loot", card="yard", character=BRIN)
    assert sorted(item.name for item in mill.sheet(BRIN).items.values()) == ["Candelabrum", "Torch"]


def test_loot_with_an_ambiguous_name_is_handed_out_as_written(job):
    run(job, with_card(loot=(Find(name="3 torches", count=2), Find())))
    start(job)
    job.tap("Sam", "job.hand_out_loot", card="yard", character=COLE)
    assert [item.name for item in job.sheet(COLE).items.values()] == ["3 torches"]


def test_a_temptation_names_its_holder_and_is_left_out_if_there_is_none(mill):
    start(mill)
    assert "Ash, treasurer: Haggling" in mill.reads("Sam")
    assert "Nobodys" not in mill.page("Sam")
    mill.tap("Sam", "job.set_fate", character=ASH, fate="dead")
    assert "Haggling" not in mill.page("Sam")


def test_ideas_come_from_the_party_its_gear_and_the_guilds_past(job):
    state = job.state.copied()
    state.memories = (Memory(title="Rats {0}", client="Oddny", succeeded=False, dead="Old Tam"),)
    found = ideas(state)
    assert "half of what the party has left. Everyone looks at Ash." in found[0]
    assert "Brin" in found[1]
    assert "Old Tam, who died on “Rats {0}”" in found[2]
    assert any("Ash’s torch" in idea for idea in found)
    assert "Cole" in ideas(state, overlooked=[job.seat("Mara"), job.seat("Priya")])[1]


def test_there_is_an_idea_for_every_responsibility_and_class():
    assert set(content().duties) == {card.name for card in DECK.cards}
    assert set(content().classes) == set(CLASSES)
    assert set(content().gear) <= set(GOODS)


def test_beside_a_scene_the_gm_still_has_the_party_the_pad_and_a_way_to_act_for_a_player(mill):
    mill.tap("Sam", "table.add_seat", name="Nell")
    seat, state = mill.seat("Nell"), mill.state.copied()
    state.members[COLE].seat = seat
    mill.set_out(state)
    start(mill)
    shown = mill.page("Sam")
    assert all(f'data-open="job-character-{each}"' in shown for each in (ASH, BRIN, COLE))
    assert 'id="job-by-hand-form"' in shown
    assert f'as/{seat}/"' in shown
