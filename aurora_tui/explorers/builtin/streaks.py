"""Now and then, press a stepper or a pager's arrow for as long as it changes something, to reach its end."""

from random import Random

from aurora_tui.explorers.builtin.moves import Kind, Move
from aurora_tui.screen import Screen

CHANCE = 0.3
MAX_LENGTH = 8


class Streaks:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._move: Move | None = None
        self._shown: list[str] = []

    def next_move(self, screen: Screen, moves: list[Move]) -> Move | None:
        if self._move is None or screen.fingerprint != self._shown[-1]:
            return None
        return next((move for move in moves if move.key == self._move.key), None)

    def learn(self, before: Screen, move: Move, after: Screen) -> None:
        going_on = self._move is not None and self._move.key == move.key
        shown = self._shown if going_on else [before.fingerprint]
        stepped = move.kind is Kind.TAP and after.layout == before.layout and after.fingerprint not in shown
        keen = stepped and (len(shown) < MAX_LENGTH if going_on else self._random.random() < CHANCE)
        # A canvas changes by itself, so a change there proves nothing.
        self._move = move if keen and not after.opaque else None
        self._shown = [*shown, after.fingerprint]
