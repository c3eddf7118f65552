"""One action a turn: the most promising one at hand, or a step towards a better place."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from aurora_tui.device.hands import Hands
from aurora_tui.explorers.builtin.atlas import AGAIN, Atlas, Place
from aurora_tui.explorers.builtin.errands import Errands
from aurora_tui.explorers.builtin.gestures import action_for
from aurora_tui.explorers.builtin.moves import Move, canvases, moves_on
from aurora_tui.explorers.builtin.streaks import Streaks
from aurora_tui.explorers.explorer import Remaining, Veto, Wanted
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

WAIT_SECONDS = 1.0
WHIM = (0.75, 1.0)
"""Each move's value is scaled by a random factor in this range, so that seeds differ."""
SECOND_WHIM = (0.2, 1.0)
"""The same for a move that was tried before, wide enough to shuffle the order of features."""
FADING = 0.97
"""A place loses appeal with each step towards it, so that one that cannot be reached is given up."""
SCREENS_KEPT = 256


class _Choice(NamedTuple):
    move: Move
    action: Action | None
    value: float
    purpose: str = ""


class BuiltInExplorer:
    def __init__(self, app: str, random: Random, veto: Veto, wanted: Wanted = frozenset) -> None:
        self._app = app
        self._random = random
        self._veto = veto
        self._atlas = Atlas(app)
        self._errands = Errands(self._atlas, random, wanted)
        self._streaks = Streaks(random)
        self._bored = False
        """Whether the last turn found nothing new within reach."""
        self._moves: LRUCache[tuple[str, int], list[Move]] = LRUCache(SCREENS_KEPT)

    def turn(self, hands: Hands, remaining: Remaining) -> None:
        screen = hands.read() if canvases(hands.screen) else hands.screen
        moves = self._moves_on(screen)
        place = self._atlas.visit(screen, moves)
        best = list(islice(self._allowed(screen, place, moves), 2))
        if not best:
            place.value = 0
            hands.wait(WAIT_SECONDS)
            return
        errand = self._streak(screen, moves) or self._errand(screen, place, moves)
        lingers = self._errands.lingering
        detour = errand or (None if lingers else self._detour(screen, place, moves, best[0].value))
        self._bored = not errand and (detour or best[0]).value <= AGAIN
        move, action, _, purpose = detour or best[0]
        left = best if detour else best[1:]
        # Another app's screen is passed through, never sought out.
        place.value = left[0].value if left and screen.package in (self._app, "") else 0
        why = f"{move.kind.value} {move.name}".strip() + (f", {purpose}" if purpose else "")
        after = hands.do(action, why) if action else hands.wait(WAIT_SECONDS)
        self._atlas.learn(screen, move, after, self._moves_on(after))
        self._streaks.learn(screen, move, after)

    def stop(self, hands: Hands) -> None:
        """Nothing runs between turns."""

    def _allowed(self, screen: Screen, place: Place, moves: list[Move]) -> Iterator[_Choice]:
        """Best first. The veto is asked only as far as the caller reads."""
        values = [(self._atlas.value(place, move), move) for move in moves]
        whims = {move.key: SECOND_WHIM if move.key in place.trials else WHIM for move in moves}
        values.sort(key=lambda pair: -pair[0] * self._random.uniform(*whims[pair[1].key]))
        return filter(None, (self._vetted(screen, move, value) for value, move in values))

    def _streak(self, screen: Screen, moves: list[Move]) -> _Choice | None:
        move = self._streaks.next_move(screen, moves)
        return self._vetted(screen, move, 0, "again, to see where it ends") if move else None

    def _errand(self, screen: Screen, place: Place, moves: list[Move]) -> _Choice | None:
        step = self._errands.next_step(place, moves, bored=self._bored)
        return self._vetted(screen, step, 0, self._errands.purpose) if step else None

    def _detour(self, screen: Screen, place: Place, moves: list[Move], than: float) -> _Choice | None:
        while way := self._atlas.way_to_better(place, moves, than):
            step, goal = way
            if choice := self._vetted(screen, step, goal.value, "towards a screen with more to try"):
                goal.value *= FADING
                return choice
            moves = [move for move in moves if move is not step]
        return None

    def _vetted(self, screen: Screen, move: Move, value: float, purpose: str = "") -> _Choice | None:
        action = action_for(move, self._app, self._random)
        return None if action and self._veto(screen, action) else _Choice(move, action, value, purpose)

    def _moves_on(self, screen: Screen) -> list[Move]:
        key = screen.fingerprint, hash((screen.read, *(widget.focused for widget in screen.top)))
        if key not in self._moves:
            self._moves[key] = moves_on(screen)
        return self._moves[key]
