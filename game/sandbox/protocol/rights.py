"""The least role that may give each command. A player may give any that is not listed."""

from typing import get_args

from msgspec.structs import replace

from game.sandbox.common.guests import RANKS, Role
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.tools import AnyToolCommand

NEEDED: dict[type[c.Command], Role] = {
    **dict.fromkeys((c.Move, c.Look, c.Respawn, c.Select, c.CloseWindow, c.CancelUse), "visitor"),
    **dict.fromkeys((c.SetView, c.Survey, c.FetchChunk, c.Pause, c.Say, c.ShareMarker), "visitor"),
    **dict.fromkeys((c.OpenMap, c.FetchSheet, c.AddMarker, c.EditMarker), "visitor"),
    **dict.fromkeys((c.RemoveMarker, c.FollowMarker, c.ToggleFlight), "visitor"),
    **dict.fromkeys((c.PointAt, c.SetFlightSpeed, c.GoHome), "visitor"),
    **dict.fromkeys((c.PinGoal, c.SkipGoal, c.AskTheWay), "visitor"),
    **dict.fromkeys((c.RunConsole, c.SetMode), "builder"),
    c.HoldBlueprint: "builder",
    **dict.fromkeys((c.SetTime, c.HoldTime), "builder"),
    **dict.fromkeys(get_args(AnyToolCommand), "builder"),
    **dict.fromkeys((c.SetOptions, c.SetRules), "host"),
}


def may(role: Role, kind: type[c.Command]) -> bool:
    return RANKS[role] >= RANKS[NEEDED.get(kind, "player")]


def with_idle_hands(move: c.Move) -> c.Move:
    controls = replace(move.controls, attack=False, use=False, hold=False, guard=False)
    return replace(move, controls=controls)
