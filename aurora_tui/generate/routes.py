"""Find a route between two pages of the app's model, and follow it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from aurora_tui.analysis.graph import shortest_paths
from aurora_tui.analysis.screen import analyse
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.generate.app_model import AppModel, Page, Transition
from aurora_tui.generate.evidence import EvidenceStep, Gesture, Move, difference
from aurora_tui.generate.reasoner import Feature
from aurora_tui.properties.execution.scanner import Inconclusive, ScreenScanner
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Type
from aurora_tui.workspace.values.form_values import FormValues

BACK = Transition("back")

LOOKING_ROUND: tuple[Gesture, ...] = ("swipe up", "swipe down", "swipe down")
WALK_LIMIT = 10
BACKS = 4
SETTLING_SECONDS = 0.4
START_SECONDS = 3


def routes_from(
    app_model: AppModel, start: int, broken: Collection[tuple[int, Transition]] = ()
) -> dict[int, list[Transition]]:
    """A shortest route to each page that has one."""

    def usable(here: int, route: tuple[Transition, ...]) -> Iterator[tuple[Transition, int]]:
        for way, there in _ways_out(app_model, app_model.pages[here]):
            is_about_turn = way == BACK and any(each != BACK for each in route)
            if not is_about_turn and (here, way) not in broken and app_model.is_own(app_model.pages[there]):
                yield way, there

    return {page: list(route) for page, route in shortest_paths(start, usable)}


def approach(app_model: AppModel, feature: Feature) -> tuple[int, list[Transition]]:
    """Where an attempt begins, and the ways from there through the item and the menus that offer it."""
    page, ways = feature.page, list[Transition]()
    while app_model.pages[page].is_overlay and (
        doors := [d for d in app_model.entrances(page) if d[0].number < page]
    ):
        page, ways = doors[0][0].number, [doors[0][1], *ways]
    for source, way in app_model.entrances(page):
        if way.opens_item and (
            source.number == feature.via or (feature.via is None and _is_list_for(app_model, source, page))
        ):
            return source.number, [way, *ways]
    if feature.via is not None and (route := routes_from(app_model, feature.via).get(page)):
        return feature.via, [*route, *ways]
    return page, ways


def _is_list_for(app_model: AppModel, source: Page, page: int) -> bool:
    """Not so a list of choices, whose items lead back to the page that asked."""
    return all(asker.number != page for asker, _ in app_model.entrances(source.number))


def _ways_out(app_model: AppModel, page: Page) -> Iterator[tuple[Transition, int]]:
    if BACK in page.ways:
        yield BACK, page.ways[BACK]
    elif doors := app_model.entrances(page.number):
        yield BACK, doors[0][0].number
    for way, there in sorted(page.ways.items(), key=lambda pair: not pair[0].opens_item):
        if way != BACK and (there > page.number or way.is_tab or way.opens_item):
            yield way, there


def pages_over(app_model: AppModel, page: int) -> set[int]:
    """Those that were passed on the first way to a page."""
    found: set[int] = set()
    while (doors := app_model.entrances(page)) and doors[0][0].number < page:
        found.add(page := doors[0][0].number)
    return found


class RouteError(Exception):
    """The way to a feature could not be followed."""


class RouteFollower:
    """The chart learns of each step from whoever lends the hands."""

    def __init__(
        self,
        driver: AppDriver,
        app_model: AppModel,
        values: FormValues,
        is_blocked: Callable[[], bool] = lambda: False,
    ) -> None:
        self.app_model = app_model
        self.is_blocked = is_blocked
        self.steps: list[EvidenceStep] = []
        self.why = ""
        self.shunned: set[str] = set()
        """The names of items to pass over, where there are others."""
        self._driver = driver
        self._values = values
        self._scanner = ScreenScanner(driver)

    @property
    def screen(self) -> Screen:
        return self._driver.screen

    def go_to(self, page: int, purpose: str) -> None:
        self.why = purpose
        broken: set[tuple[int, Transition]] = set()
        for _ in range(WALK_LIMIT):
            if (here := self.page) == page:
                self.hide_keyboard()
                return
            route = routes_from(self.app_model, here, broken).get(page)
            if not route or self.is_blocked():
                break
            with suppress(RouteError, Forbidden):
                self.follow(route[0])
            if self.page == here:
                broken.add((here, route[0]))
        raise RouteError

    @property
    def page(self) -> int:
        return self.app_model.page_of(self.screen)

    def back_to(self, origin: int) -> None:
        passed = pages_over(self.app_model, origin)
        for _ in range(BACKS):
            last = self.steps[-1]
            if self.page == origin:
                self.hide_keyboard()
                return
            is_stuck = last.move.gesture == "back" and not (last.difference or last.before.keyboard)
            if is_stuck or self.page in passed or self.is_blocked() or self.app_model.way_of(last).is_tab:
                break
            self.do(Move("back"))
        raise RouteError

    def scroll(self, gesture: Gesture) -> bool:
        """Whether anything moved."""
        if not analyse(self.screen).structure.scroller:
            return False
        self.do(Move(gesture))
        return bool(self.steps[-1].difference)

    def follow(self, way: Transition, *, exactly: bool = False) -> None:
        if not way.signature:
            self.hide_keyboard()
            self.do(Move(way.gesture))
            return
        widget = self.bring_up(way.signature, way.label)
        if exactly and self.app_model.structure(self.screen).label(widget) != way.label:
            raise RouteError
        self.do(Move(way.gesture, widget.index))

    def bring_up(self, signature: str, label: str = "") -> Widget:
        """A row's own button is taken in the last row, so that the item that is opened stays as it is."""
        self.hide_keyboard()
        found = self.app_model.find(signature, self.screen)
        for gesture in LOOKING_ROUND:
            if found or not analyse(self.screen).structure.scroller:
                break
            self.do(Move(gesture))
            found = self.app_model.find(signature, self.screen)
        if not found:
            raise RouteError
        screen = self.screen
        rows = {widget: self.app_model.item_of(widget, screen) for widget in found}
        found = [w for w, row in rows.items() if not (row and row.name in self.shunned)] or found
        named = [w for w in found if label and self.app_model.structure(screen).label(w) == label]
        in_rows = [w for w in found if (item := rows[w]) and item.widget != w]
        # An item that the generator made is bare, and has nothing inside it to work on.
        whole = [w for w in found if (item := rows[w]) and not self.app_model.is_made_up(item.name)]
        return (named or in_rows[::-1] or whole or found)[0]

    def hide_keyboard(self) -> None:
        if self.screen.keyboard:
            self.do(Move("back"))

    def do(self, move: Move) -> None:
        before = self.screen
        if (widget := move.target(before)) and analyse(before).layers.is_out_of_reach(widget):
            self.hide_keyboard()
            move, before = _moved(move, widget, before, self.screen), self.screen
        action = move.action(before, self.app_model.app)
        if action is None:
            self.steps.append(EvidenceStep(before, move, before, "failure"))
            return
        if isinstance(action, Type) and (column := move.column):
            action = Type(action.at, self._values.value(column), column, self._values.is_secret(column))
        try:
            self._driver.do(action, f"{self.why}: {EvidenceStep(before, move, before).words}")
            self.steps.append(EvidenceStep(before, move, self._settled(before, move)))
        except ActionError:
            if move.gesture != "type":
                raise RouteError from None
            # A field for numbers drops letters.
            self.steps.append(EvidenceStep(before, move, self._driver.wait(SETTLING_SECONDS), "failure"))
        except Inconclusive:
            raise RouteError from None

    def _settled(self, before: Screen, move: Move) -> Screen:
        if move.gesture == "restart":
            self._driver.wait(START_SECONDS)
        elif not difference(before, self.screen):
            self._driver.wait(SETTLING_SECONDS)
        return self._scanner.settled()


def _moved(move: Move, widget: Widget, before: Screen, now: Screen) -> Move:
    """The same move, once the keyboard has gone and the indexes have changed."""

    def kin(screen: Screen) -> list[Widget]:
        return [w for w in screen.top if (w.class_name, w.name) == (widget.class_name, widget.name)]

    place, others = kin(before).index(widget), kin(now)
    if place >= len(others):
        raise RouteError
    return replace(move, widget=others[place].index)
