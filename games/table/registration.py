"""The commands that every table has."""

from games.table.actions import chair, claim_answers, pause, seats, settings, trust, undo
from games.table.commit.action import Action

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
