"""The commands that every table has."""

from games.actions import answering, chair, pause, seats, settings, trust, undo
from games.gate.desk import Action

TABLE_ACTIONS: list[type[Action]] = [
    seats.AddSeat,
    seats.RenameSeat,
    seats.MoveSeat,
    seats.RemoveSeat,
    seats.RestoreSeat,
    answering.AnswerClaim,
    answering.TurnAllAway,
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
