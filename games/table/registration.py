"""The commands that every table has."""

from games.table.actions import chair, claim_answers, pause, seats, settings, trust, undo
from games.table.archive.export_spec import add_export_spec
from games.table.archive.table_spec import TABLE_EXPORT
from games.table.commit.action import Action
from games.table.commit.registry import REGISTRY

TABLE_ACTIONS: list[type[Action]] = [
    seats.AddSeat,
    seats.RenameSeat,
    seats.MoveSeat,
    seats.RemoveSeat,
    seats.RestoreSeat,
    claim_answers.AnswerClaim,
    claim_answers.TurnAllAway,
    trust.Vouch,
    chair.HandOver,
    settings.RenameTable,
    settings.Lock,
    settings.ReplaceCode,
    settings.ReplaceScreenLink,
    settings.ChooseAddress,
    settings.StartGame,
    pause.Pause,
    undo.Undo,
]


def register() -> None:
    REGISTRY.add_commands(TABLE_ACTIONS)
    add_export_spec(TABLE_EXPORT)
