"""Modifiers, effects, steps and actions: everything that the resolver can carry out."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from games.engine.content import Content
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.srd import Tier
from guild.fifth_edition.vocabulary.durations import Duration
from guild.fifth_edition.vocabulary.formulas import Formula, Whole
from guild.fifth_edition.vocabulary.words import (
    About,
    Condition,
    DamageType,
    Pattern,
    Trigger,
    subjects,
)

Label = Annotated[str, StringConstraints(max_length=60)]
Note = Annotated[str, StringConstraints(max_length=400)]
Text = Annotated[str, StringConstraints(max_length=4000)]
Time = Literal["action", "bonus", "reaction", "legendary", "free", "long"]
# "4-6", "5-6" and "6" are what a d6 must show at the start of its owner's turn.
Recharge = Literal["turn", "short", "dawn", "long", "never", "4-6", "5-6", "6"]
Ending = Literal[
    "taken", "attack", "casting", "hostility", "incapacitated", "used", "source-incapacitated",
    "source-dead",
]  # fmt: skip

_D20 = ("attack", "attacked", "save", "resisted", "check")
# What a modifier can do besides adding, and to which subjects.
DOES = {
    "advantage": _D20,
    "disadvantage": _D20,
    # A natural 1 is rolled again.
    "lucky": ("attack", "save", "check"),
    # A d20 is rolled again; or, of damage, each weapon die that shows 1 or 2.
    "reroll": ("attack", "save", "check", "damage"),
    # A d20 that shows less than 10 counts as 10.
    "reliable": ("check",),
    # The lowest dice are rolled again if they are below average, as many as `least`.
    "empower": ("damage",),
    # A spell that heals somebody else also heals its caster, by `least`.
    "rebound": ("healing",),
    # Of an effect. A one-target spell takes two, for a use of what the effect's action `spends`
    # for each level. A spell of a minute or more lasts twice as long, up to a day.
    "twin": ("casting",),
    "prolong": ("casting",),
    "fail": ("save", "check"),
    "succeed": ("save", "resisted"),
    # Half the damage on a failure, and none on a success.
    "evade": ("save",),
    # A hit is a critical hit; or, with "ordinary", never is.
    "critical": ("attack", "attacked"),
    "ordinary": ("attacked",),
    "resist": ("taken",),
    "immune": ("taken", "condition"),
    "vulnerable": ("taken",),
    # It heals by as much instead.
    "absorb": ("taken",),
    # Stays at 1 hit point instead of 0; with "cling", on a Constitution save of 5 + the damage.
    "survive": ("taken",),
    "cling": ("taken",),
    # Of "resisted": a success still takes half.
    "halve": ("damage", "taken", "speed", "resisted"),
    "double": ("speed",),
    "maximise": ("damage", "healing", "healed"),
    "block": ("healed", "speed", "casting", "reaction"),
    # It may use Dexterity; it adds the ability to off-hand damage; it counts as magical.
    "finesse": ("weapon",),
    "full": ("weapon",),
    "magical": ("weapon",),
    "grant": ("training",),
}


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower().replace("’", "").replace("'", "")))


class Modifier(Content):
    """A change to some rolls or to a number."""

    when: About
    add: Formula = ""
    # Of damage that is added. By default it is of the kind being dealt.
    type: DamageType | None = None
    # Raises a number to this. Of "weapon", it is the sides of the damage die.
    least: Whole = ""
    # What `add` cannot take a score past.
    most: int | None = Field(default=None, ge=1, le=30)
    does: str = ""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.least or self.does):
            raise ValueError("A modifier needs something to add, a least value or something to do.")
        if self.does and not subjects(self.when) <= set(DOES.get(self.does, ())):
            able = [does for does, about in DOES.items() if subjects(self.when) <= set(about)]
            raise ValueError(f"Here, “does” can be: {', '.join(able) or 'nothing'}.")
        return self


Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=20)]
Keys = Annotated[tuple[Label, ...], Field(max_length=20)]


class Effect(Content):
    """Something that stays on a creature, and ends by itself."""

    # By default, the spell's or the action's.
    name: Label = ""
    conditions: tuple[Condition, ...] = ()
    modifiers: Modifiers = ()
    # By default it lasts as its spell does, concentration included; or else until it is removed.
    lasts: Duration = ""
    # It lasts so many times as long as that.
    times: Whole = ""
    # It ends once these words are no longer true of its holder, such as "awake".
    only_while: Pattern = ""
    # It ends once so many have been spent, by a granted action that `does` "spend".
    charges: Whole = ""
    # When its holder repeats the step's save, to end it.
    repeat: tuple[Literal["turn-start", "turn-end", "taken"], ...] = ()
    # What ends it: its holder takes damage, attacks, casts, casts at an enemy ("hostility") or is
    # incapacitated; one of its modifiers has applied; or whoever made it is incapacitated, or dies.
    ends_on: tuple[Ending, ...] = ()
    # The skills or abilities with which an action can end it, against the step's DC.
    escape: Keys = ()
    # The keys of this entry's `granted` actions, which its holder then has.
    grants: Keys = ()
    # Words that are true of its holder meanwhile, such as "raging".
    words: Pattern = ""
    # It needs its maker's concentration, though it is no spell's.
    concentration: bool = False
    # Its modifiers are only for the next weapon that its holder attacks with.
    one_weapon: bool = False
    # An enemy must make this save, against the step's DC, to aim anything harmful at its holder.
    ward: Ability | None = None
    # Its charges are copies of its holder, which draw attacks as Mirror Image's do.
    decoys: bool = False
    # Its maker takes whatever damage its holder does, and it ends if they drop.
    bond: bool = False
    # Its holder takes the shape of a beast, chosen when it is used, up to this challenge rating.
    # It is counted in quarters, so 1 is 1/4 and 4 is 1.
    beast: Whole = ""


class Step(Content):
    """One roll, or none, and what follows from it for each target."""

    on: Literal["target", "self"] = "target"
    # It passes over a target of whom these words are not true.
    when: Pattern = ""
    # How the last attack or save before it must have gone: "landed" is a hit or a failed save,
    # and "badly" is failed by 5 or more.
    needs: Literal["landed", "badly", "resisted", "always"] = "landed"
    # It affects only a target with at most so many hit points; or, with `pool`, the weakest
    # targets first, while their hit points fit in the amount rolled.
    hp_at_most: Whole = ""
    pool: Formula = ""
    # It affects only a monster up to this challenge rating, counted in quarters.
    cr_at_most: Whole = ""

    attack: Literal["melee", "ranged"] | None = None
    to_hit: Whole = "to_hit"
    save: Ability | None = None
    # A contest: the user's skill, against the best of the target's.
    contest: Keys = ()
    dc: Whole = "dc"
    # A miss or a successful save still takes half the damage.
    half: bool = False
    # For this step's own attack, save or damage. Their patterns see the target's words.
    modifiers: Modifiers = ()

    damage: dict[DamageType, Formula] = Field(default_factory=dict)
    heal: Formula = ""
    # `heal` is shared out between the targets, and takes none past half their hit points.
    shared: bool = False
    temporary: Formula = ""
    # These stay until they are removed, as being knocked prone does.
    conditions: tuple[Condition, ...] = ()
    effect: Effect | None = None
    cures: tuple[Condition, ...] = ()
    exhaustion: int = Field(default=0, ge=-6, le=6)
    calms: Tier | None = None
    # Uses given back, by the key of a feature; or "action", "attack" or "pact" for its slots.
    restores: dict[Label, Whole] = Field(default_factory=dict)
    # "drop" is to 0 hit points. "drain" lowers the maximum by the damage just dealt, until a long
    # rest. "dispel" ends the target's spells up to this slot's level. "end" ends the effect that
    # granted this action, and "spend" takes one of its charges. "distract" ends concentration.
    does: (
        Literal[
            "stabilise", "revive", "kill", "drop", "drain", "dispel", "end", "spend", "distract"
        ]
        | None
    ) = None
    # What the app leaves to the table when this step lands, such as a push.
    table: Note = ""
    # Dice that are rolled and shown, for the table to go by.
    table_roll: Formula = ""

    @property
    def rolls(self) -> bool:
        return bool(self.attack or self.save or self.contest)

    @property
    def acts(self) -> bool:
        """Whether the app does anything for it."""
        healing = self.heal or self.temporary or self.cures or self.calms or self.restores
        lasting = self.conditions or self.effect is not None or self.exhaustion
        return bool(self.rolls or self.damage or healing or lasting or self.does)

    @model_validator(mode="after")
    def _one_roll(self) -> Self:
        if sum(map(bool, (self.attack, self.save, self.contest))) > 1:
            raise ValueError("A step has one roll. Put the save in a step after the attack.")
        if self.effect and self.effect.repeat and not self.save:
            raise ValueError("An effect can repeat a save only if its step has one.")
        return self


class Action(Step):
    """Something to do. It is its own first step, and `then` has the others."""

    # By default, its entry's. An entry's second action needs its own.
    name: Label = ""
    text: Text = ""
    # By default a spell's casting time, or else an action.
    time: Time | None = None
    # Who is offered first as a target. Anyone can be chosen, unless it is "self".
    aim: Literal["self", "foe", "ally"] = "foe"
    # How many at most; 0 is any number, as in an area.
    targets: Whole = "1"
    # How many darts, rays or beams are dealt out between the targets.
    repeats: Whole = ""
    # Reach, range or area, as it is shown: "reach 10 ft", "30 ft cone".
    range: Label = ""
    # More words that are true of its rolls, such as "weapon", "magic" or "breath".
    words: Pattern = ""
    then: Annotated[tuple[Step, ...], Field(max_length=8)] = ()
    # Other actions to take in turn, by key, as Multiattack does. A character also has "unarmed",
    # and "weapon" for their best in melee.
    sequence: Keys = ()
    # The key of a spell that it casts, at its own level or `at` another. `dc` and `to_hit`, if
    # they are given, replace the caster's.
    spell: Label = ""
    at: Whole = ""

    # Its own uses. Or else it `spends` another action's or feature's, by key; or else its entry's.
    uses: Whole = ""
    recharge: Recharge = "long"
    spends: Label = ""
    # In those uses; or, for a legendary action, in those.
    cost: Whole = "1"
    # Its user chooses `points`, from 1 to this.
    points: Whole = ""
    # Its user chooses a spell `slot` to spend, or one of level 5 or below to get back.
    slot: Literal["spends", "regains"] | None = None

    # A feature has it only from this level.
    from_level: int = Field(default=1, ge=1, le=20)
    # Only an effect `grants` it.
    granted: bool = False
    # It is offered when this happens, and aimed at the other party.
    trigger: Trigger = ""
    # It happens unasked, if this fits as well. "always" needs nothing more.
    automatic: Pattern = ""
    # These apply to the roll or the damage that set it off, which is worked out again. Write
    # them as whoever it is for sees it: the ally's "attacked", or the user's own "damage".
    changes: Modifiers = ()

    @cached_property
    def key(self) -> str:
        return slug(self.name)

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self, *self.then)

    @property
    def resolved(self) -> bool:
        """Whether the app does more than spend its cost."""
        indirect = self.sequence or self.spell or self.changes or self.slot
        return bool(indirect) or any(step.acts for step in self.steps)

    @model_validator(mode="after")
    def _has_its_trigger(self) -> Self:
        if (self.changes or self.automatic) and not self.trigger:
            raise ValueError("“changes” and “automatic” need a trigger.")
        return self
