"""Carry out one feature: go to it, plan and judge each event, and go back to look at its effect."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.generate.chart import ITEM, Chart, Way
from aurora_tui.generate.evidence import Evidence, Step, difference
from aurora_tui.generate.kinship import collection_for
from aurora_tui.generate.moves import Gesture, Move
from aurora_tui.generate.reasoner import Feature, Reasoner, Scene
from aurora_tui.generate.routes import approach, pages_over, routes_from
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.properties.running.aim import is_under_keyboard
from aurora_tui.properties.running.endings import Inconclusive
from aurora_tui.properties.running.stitching import main_scroller
from aurora_tui.properties.running.viewer import Viewer
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Type

LOOKING_ROUND: tuple[Gesture, ...] = ("swipe up", "swipe down", "swipe down")
STEP_LIMIT = 20
FAILURES = 4
WALK_LIMIT = 10
BACKS = 4
SCROLLS_TO_THE_END = 4
SETTLING_SECONDS = 0.4
START_SECONDS = 3


class Astray(Exception):  # noqa: N818  (an ending, not an error)
    """The way to a feature could not be followed."""


class Executor:
    """The chart learns of each step from whoever lends the hands."""

    def __init__(
        self,
        hands: Hands,
        chart: Chart,
        reasoner: Reasoner,
        values: FormValues,
        is_blocked: Callable[[], bool] = lambda: False,
    ) -> None:
        self._hands = hands
        self._chart = chart
        self._reasoner = reasoner
        self._values = values
        self._is_blocked = is_blocked
        self._viewer = Viewer(hands)
        self._steps: list[Step] = []
        self._why = ""
        self._shunned: set[str] = set()
        """Items that would prove nothing, as they are in the watched page already."""

    def attempt(self, feature: Feature, *, stay: bool = False) -> Evidence:
        """Raises `Astray`, or `Forbidden` if the safety list refuses its first event."""
        if feature.after:
            with suppress(Astray, Forbidden):
                self.attempt(feature.after)
        self._shunned = set()
        if feature.watch is not None:
            self.go_to(feature.watch, feature.goal)
            self._shunned = {widget.text for widget in self._hands.screen.top}
        origin, lead_in = approach(self._chart, feature)
        self.go_to(origin, feature.goal)
        return self._perform(feature, lead_in, stay=stay)

    def retrace(self, feature: Feature, revealer: Feature | None) -> Evidence:
        """For a feature that shows only in some state: try it here, or where it first came to light."""
        if revealer and not self._offers(feature):
            with suppress(Astray, Forbidden):
                self.attempt(revealer, stay=True)
        if not self._offers(feature):
            return self.attempt(feature)
        self._why = feature.goal
        return self._perform(feature, [], stay=False)

    def go_to(self, page: int, purpose: str) -> None:
        self._why = purpose
        broken: set[tuple[int, Way]] = set()
        for _ in range(WALK_LIMIT):
            if (here := self._page) == page:
                self._hide_keyboard()
                return
            route = routes_from(self._chart, here, broken).get(page)
            if not route or self._is_blocked():
                break
            with suppress(Astray, Forbidden):
                self._follow(route[0])
            if self._page == here:
                broken.add((here, route[0]))
        raise Astray

    @property
    def _page(self) -> int:
        return self._chart.page_of(self._hands.screen)

    def _offers(self, feature: Feature) -> bool:
        return self._page == feature.page and bool(self._chart.find(feature.signature, self._hands.screen))

    def _perform(self, feature: Feature, lead_in: list[Way], *, stay: bool) -> Evidence:
        origin, self._steps = self._page, []
        for way in lead_in:
            self._follow(way)
        if self._page != feature.page:
            raise Astray
        widget = self._bring_up(feature.signature)
        so_far = Evidence(self._chart.app, feature.goal, start=len(self._steps))
        offering = self._hands.screen
        if feature.gesture != "type":
            self._do(Move(feature.gesture, widget.index))
        with suppress(Astray, Forbidden):
            if self._carry_out(feature, so_far) and not stay:
                self._look_back(feature, replace(so_far, steps=tuple(self._steps)), origin, lead_in)
        evidence = replace(so_far, steps=tuple(self._steps))
        with suppress(Astray, Forbidden):
            self._lift_filter(feature, offering)
        return evidence

    def _carry_out(self, feature: Feature, begun: Evidence) -> bool:
        """Whether it was completed."""
        failures = 0
        for _ in range(STEP_LIMIT):
            scene = Scene(self._hands.screen, self._chart)
            if len(self._steps) > begun.start:
                outcome = self._reasoner.judge(feature, replace(begun, steps=tuple(self._steps)), scene)
                outcome = "failure" if self._steps[-1].outcome == "failure" else outcome
                self._steps[-1] = replace(self._steps[-1], outcome=outcome)
                failures += outcome == "failure"
                if outcome == "complete" or failures == FAILURES or self._is_blocked():
                    return outcome == "complete" and not self._is_blocked()
            move = self._reasoner.plan(feature, replace(begun, steps=tuple(self._steps)), scene)
            if move is None:
                break
            self._do(move)
        return False

    def _look_back(self, feature: Feature, done: Evidence, origin: int, lead_in: list[Way]) -> None:
        if feature.twist == "rotate":
            return
        if feature.watch is not None:
            self.go_to(feature.watch, feature.goal)
            return
        if self._open_chosen(done):
            return
        self._back_to(origin)
        opening = [way for way in lead_in[:1] if way.opens_item]
        if feature.twist == "restart":
            self._do(Move("restart"))
            self.go_to(origin, feature.goal)
        if opening and (feature.twist == "restart" or feature.pattern in ("edit", "toggle")):
            self._follow(opening[0], exactly=True)
        elif feature.pattern == "move" and (home := collection_for(self._chart, feature.goal, origin)):
            self.go_to(home.number, feature.goal)
        elif not (opening or feature.twist == "cancel" or feature.pattern == "search"):
            self._scroll_to_written()

    def _open_chosen(self, done: Evidence) -> bool:
        """An item was put into something chosen by name, such as a folder. Say whether that was opened."""
        chart, last = self._chart, done.steps[-1]
        if len(done.steps) < done.start + 2 or not (
            chart.subject(done) and chart.page(last.before).is_overlay
        ):
            return False
        name = chart.way_of(last).label
        for page in chart.pages:
            if any(row.name == name for each in page.screens for row in chart.items(each.screen)):
                self.go_to(page.number, done.goal)
                self._follow(Way("tap", ITEM, name), exactly=True)
                return True
        return False

    def _scroll_to_written(self) -> None:
        """A new item may be the last of a long list."""
        texts, has_moved = {step.move.text for step in self._steps} & self._chart.typed, False
        for _ in range(SCROLLS_TO_THE_END if texts else 0):
            if any(text in w.text for w in self._hands.screen.top for text in texts) or not self._scroll(
                "swipe up"
            ):
                break
            has_moved = True
        for _ in range(SCROLLS_TO_THE_END if has_moved else 0):
            if not self._scroll("swipe down"):
                break

    def _scroll(self, gesture: Gesture) -> bool:
        """Whether anything moved."""
        if not main_scroller(self._hands.screen):
            return False
        self._do(Move(gesture))
        return bool(self._steps[-1].difference)

    def _lift_filter(self, feature: Feature, before: Screen) -> None:
        """What is left in a search field would hide the items from every later feature."""
        screen = self._hands.screen
        is_filter = feature.pattern == "search" or len(self._chart.items(screen)) < len(
            self._chart.items(before)
        )
        for field in (
            self._chart.anatomy(screen).fields[:1] if is_filter and self._page == feature.page else ()
        ):
            if text_of(field):
                self._do(Move("type", field.index))

    def _back_to(self, origin: int) -> None:
        passed = pages_over(self._chart, origin)
        for _ in range(BACKS):
            last = self._steps[-1]
            if self._page == origin:
                self._hide_keyboard()
                return
            is_stuck = last.move.gesture == "back" and not (last.difference or last.before.keyboard)
            if is_stuck or self._page in passed or self._is_blocked() or self._chart.way_of(last).is_tab:
                break
            self._do(Move("back"))
        raise Astray

    def _follow(self, way: Way, *, exactly: bool = False) -> None:
        if not way.signature:
            self._hide_keyboard()
            self._do(Move(way.gesture))
            return
        widget = self._bring_up(way.signature, way.label)
        if exactly and self._chart.anatomy(self._hands.screen).label(widget) != way.label:
            raise Astray
        self._do(Move(way.gesture, widget.index))

    def _bring_up(self, signature: str, label: str = "") -> Widget:
        """A row's own button is taken in the last row, so that the item that is opened stays as it is."""
        self._hide_keyboard()
        found = self._chart.find(signature, self._hands.screen)
        for gesture in LOOKING_ROUND:
            if found or not main_scroller(self._hands.screen):
                break
            self._do(Move(gesture))
            found = self._chart.find(signature, self._hands.screen)
        if not found:
            raise Astray
        screen = self._hands.screen
        rows = {widget: self._chart.item_of(widget, screen) for widget in found}
        found = [w for w, row in rows.items() if not (row and row.name in self._shunned)] or found
        named = [w for w in found if label and self._chart.anatomy(screen).label(w) == label]
        in_rows = [w for w in found if (item := rows[w]) and item.widget != w]
        # An item that the generator made is bare, and has nothing inside it to work on.
        whole = [w for w in found if (item := rows[w]) and not self._chart.is_made_up(item.name)]
        return (named or in_rows[::-1] or whole or found)[0]

    def _hide_keyboard(self) -> None:
        if self._hands.screen.keyboard:
            self._do(Move("back"))

    def _do(self, move: Move) -> None:
        before = self._hands.screen
        if (widget := move.target(before)) and is_under_keyboard(widget, before):
            self._hide_keyboard()
            move, before = _moved(move, widget, before, self._hands.screen), self._hands.screen
        action = move.action(before, self._chart.app)
        if action is None:
            self._steps.append(Step(before, move, before, "failure"))
            return
        if isinstance(action, Type) and (column := move.column):
            action = Type(action.at, self._values.value(column), column, self._values.is_secret(column))
        try:
            self._hands.do(action, f"{self._why}: {Step(before, move, before).words}")
            self._steps.append(Step(before, move, self._settled(before, move)))
        except ActionError:
            if move.gesture != "type":
                raise Astray from None
            # A field for numbers drops letters.
            self._steps.append(Step(before, move, self._hands.wait(SETTLING_SECONDS), "failure"))
        except Inconclusive:
            raise Astray from None

    def _settled(self, before: Screen, move: Move) -> Screen:
        if move.gesture == "restart":
            self._hands.wait(START_SECONDS)
        elif not difference(before, self._hands.screen):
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
