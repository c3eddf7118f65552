"""Move about an app by its chart, and keep a record of the steps."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.generate.chart import Chart, Way
from aurora_tui.generate.evidence import Step, difference
from aurora_tui.generate.moves import Gesture, Move
from aurora_tui.generate.routes import pages_over, routes_from
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.running.aim import is_under_keyboard
from aurora_tui.properties.running.endings import Inconclusive
from aurora_tui.properties.running.stitching import main_scroller
from aurora_tui.properties.running.viewer import Viewer
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Type

LOOKING_ROUND: tuple[Gesture, ...] = ("swipe up", "swipe down", "swipe down")
WALK_LIMIT = 10
BACKS = 4
SETTLING_SECONDS = 0.4
START_SECONDS = 3


class Astray(Exception):  # noqa: N818  (an ending, not an error)
    """The way to a feature could not be followed."""


class Wayfinder:
    """The chart learns of each step from whoever lends the hands."""

    def __init__(
        self, hands: Hands, chart: Chart, values: FormValues, is_blocked: Callable[[], bool] = lambda: False
    ) -> None:
        self.chart = chart
        self.is_blocked = is_blocked
        self.steps: list[Step] = []
        self.why = ""
        self.shunned: set[str] = set()
        """The names of items to pass over, where there are others."""
        self._hands = hands
        self._values = values
        self._viewer = Viewer(hands)

    @property
    def screen(self) -> Screen:
        return self._hands.screen

    def go_to(self, page: int, purpose: str) -> None:
        self.why = purpose
        broken: set[tuple[int, Way]] = set()
        for _ in range(WALK_LIMIT):
            if (here := self.page) == page:
                self.hide_keyboard()
                return
            route = routes_from(self.chart, here, broken).get(page)
            if not route or self.is_blocked():
                break
            with suppress(Astray, Forbidden):
                self.follow(route[0])
            if self.page == here:
                broken.add((here, route[0]))
        raise Astray

    @property
    def page(self) -> int:
        return self.chart.page_of(self.screen)

    def back_to(self, origin: int) -> None:
        passed = pages_over(self.chart, origin)
        for _ in range(BACKS):
            last = self.steps[-1]
            if self.page == origin:
                self.hide_keyboard()
                return
            is_stuck = last.move.gesture == "back" and not (last.difference or last.before.keyboard)
            if is_stuck or self.page in passed or self.is_blocked() or self.chart.way_of(last).is_tab:
                break
            self.do(Move("back"))
        raise Astray

    def scroll(self, gesture: Gesture) -> bool:
        """Whether anything moved."""
        if not main_scroller(self.screen):
            return False
        self.do(Move(gesture))
        return bool(self.steps[-1].difference)

    def follow(self, way: Way, *, exactly: bool = False) -> None:
        if not way.signature:
            self.hide_keyboard()
            self.do(Move(way.gesture))
            return
        widget = self.bring_up(way.signature, way.label)
        if exactly and self.chart.anatomy(self.screen).label(widget) != way.label:
            raise Astray
        self.do(Move(way.gesture, widget.index))

    def bring_up(self, signature: str, label: str = "") -> Widget:
        """A row's own button is taken in the last row, so that the item that is opened stays as it is."""
        self.hide_keyboard()
        found = self.chart.find(signature, self.screen)
        for gesture in LOOKING_ROUND:
            if found or not main_scroller(self.screen):
                break
            self.do(Move(gesture))
            found = self.chart.find(signature, self.screen)
        if not found:
            raise Astray
        screen = self.screen
        rows = {widget: self.chart.item_of(widget, screen) for widget in found}
        found = [w for w, row in rows.items() if not (row and row.name in self.shunned)] or found
        named = [w for w in found if label and self.chart.anatomy(screen).label(w) == label]
        in_rows = [w for w in found if (item := rows[w]) and item.widget != w]
        # An item that the generator made is bare, and has nothing inside it to work on.
        whole = [w for w in found if (item := rows[w]) and not self.chart.is_made_up(item.name)]
        return (named or in_rows[::-1] or whole or found)[0]

    def hide_keyboard(self) -> None:
        if self.screen.keyboard:
            self.do(Move("back"))

    def do(self, move: Move) -> None:
        before = self.screen
        if (widget := move.target(before)) and is_under_keyboard(widget, before):
            self.hide_keyboard()
            move, before = _moved(move, widget, before, self.screen), self.screen
        action = move.action(before, self.chart.app)
        if action is None:
            self.steps.append(Step(before, move, before, "failure"))
            return
        if isinstance(action, Type) and (column := move.column):
            action = Type(action.at, self._values.value(column), column, self._values.is_secret(column))
        try:
            self._hands.do(action, f"{self.why}: {Step(before, move, before).words}")
            self.steps.append(Step(before, move, self._settled(before, move)))
        except ActionError:
            if move.gesture != "type":
                raise Astray from None
            # A field for numbers drops letters.
            self.steps.append(Step(before, move, self._hands.wait(SETTLING_SECONDS), "failure"))
        except Inconclusive:
            raise Astray from None

    def _settled(self, before: Screen, move: Move) -> Screen:
        if move.gesture == "restart":
            self._hands.wait(START_SECONDS)
        elif not difference(before, self.screen):
            self._hands.wait(SETTLING_SECONDS)
        return self._viewer.settled()


def _moved(move: Move, widget: Widget, before: Screen, now: Screen) -> Move:
    """The same move, once the keyboard has gone and the indexes have changed."""

    def kin(screen: Screen) -> list[Widget]:
        return [w for w in screen.top if (w.class_name, w.name) == (widget.class_name, widget.name)]

    place, others = kin(before).index(widget), kin(now)
    if place >= len(others):
        raise Astray
    return replace(move, widget=others[place].index)
