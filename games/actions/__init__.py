"""The commands that every table has."""

from games.actions import chair, claims, pause, seats, settings, undo
from games.gate.desk import Action

TABLE_ACTIONS: list[type[Action]] = [
    seats.AddSeat,
    seats.RenameSeat,
    seats.MoveSeat,
    seats.RemoveSeat,
    seats.RestoreSeat,
    claims.AnswerClaim,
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
