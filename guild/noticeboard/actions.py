"""Drafting a job, posting a prepared one, and giving a briefing scenes."""

from typing import Annotated

from pydantic import StringConstraints

from games.engine.refusal import Refusal
from games.stories.actions.keeping import GONE, save
from games.stories.rules.collection import OutlineRef
from games.table.commit import keepsake_store
from games.table.commit.snapshot import Part
from guild.adventure.actions import writing
from guild.adventure.actions.base import AdventureAction, row_of
from guild.adventure.actions.briefing import PostingAJob
from guild.adventure.rules.briefing import Briefing
from guild.adventure.rules.pay import Rating
from guild.campaign.actions.context import GuildAction, GuildContext
from guild.campaign.rules.phases import Phase
from guild.noticeboard import selectors
from guild.noticeboard.rules import drafting
from guild.noticeboard.rules.outline import JobOutline
from guild.noticeboard.rules.ready_made import ADVENTURES


class PostPrepared(PostingAJob):
    op = "guild.post_prepared"

    key: Annotated[str, StringConstraints(max_length=200)]
    own: bool = False

    def apply(self, context: GuildContext) -> None:
        ref = OutlineRef(key=self.key, own=self.own)
        outline = ADVENTURES.find(ref, context.snapshot.keepsakes, context.sender)
        if outline is None:
            raise Refusal(GONE)
        self.post(context, outline.briefing, ref)


class DraftJob(GuildAction):
    """It replaces the sender's last draft, unless that has been edited, posted or played."""

    op = "guild.draft_job"
    personal = True
    writes = Part.KEEPSAKES

    rating: Rating

    def apply(self, context: GuildContext) -> None:
        guild, keepsakes = context.guild, context.snapshot.keepsakes
        own = ADVENTURES.own(keepsakes, context.sender)
        played = selectors.played(guild.id, (each.name for each in own.values()))
        posted = guild.adventure and guild.adventure.outline
        spare = [
            each
            for each in keepsakes
            if (each.kind, each.owner) == (ADVENTURES.kind, context.sender)
            and selectors.is_fresh_draft(each.key, own[each.key])
            and own[each.key].name not in played
            and posted != OutlineRef(key=each.key, own=True)
        ]
        outline = drafting.draft(self.rating, lambda sides: context.dice.pick(range(1, sides + 1)))
        others = [each for each in keepsakes if each not in spare]
        kept = ADVENTURES.keepsake(outline, selectors.draft_key(outline), others, context.sender)
        keepsake_store.keep(context.table_id, context.number, [kept], spare)


class GiveScenes(writing.Authoring):
    """The briefing that a member is writing becomes one of their own adventures."""

    op = "guild.give_scenes"

    # Without one, the sender's saved draft.
    briefing: Briefing | None = None

    def apply(self, context: GuildContext) -> None:
        briefing = self.briefing or writing.draft_of(context.guild, context.party, context.seat)
        save(context, JobOutline(briefing=briefing))
        writing.keep_draft(context.guild, context.seat, None)


class PrepareScenes(AdventureAction):
    """Give the posted job scenes of the GM's own to edit: a copy of any ready-made ones."""

    op = "guild.prepare_scenes"
    personal = True
    phases = (Phase.BRIEFING,)

    def apply(self, context: GuildContext) -> None:
        adventure, seat = self.current(context), context.sender
        if adventure.author != seat and adventure.outline and adventure.outline.own:
            author = context.party.name(adventure.author)
            raise Refusal(
                f"{author} has prepared this job. Choose your own under Scenes, in the field."
            )
        ref = adventure.outline
        outline = ADVENTURES.find(ref, context.snapshot.keepsakes, seat)
        briefing = adventure.briefing.on_default_pay(context.guild.pay)
        key = ref.key if outline and ref and ref.own else ""
        ref = save(context, outline or JobOutline(briefing=briefing), key)
        row_of(adventure).update(outline=ref.model_dump_json(), author=seat)


ACTIONS = (PostPrepared, DraftJob, GiveScenes, PrepareScenes)
