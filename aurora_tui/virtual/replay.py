"""A recorded trace as a phone: recorded actions lead where they led, and others change nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from PIL import Image

from aurora_tui.reading import read_bytes
from aurora_tui.screen import Picture, Point, Screen, Size, Widget
from aurora_tui.screen.actions import Key, Launch, LongPress, Rotate, Swipe, Tap, Type
from aurora_tui.screen.silhouette import draw_silhouette
from aurora_tui.screen.trace import KEYS, Stop, Trace, TraceStep, is_launcher
from aurora_tui.virtual.handset import Controller, Delivery, Display, Focus, Package
from aurora_tui.virtual.log import Log

USUAL_WIDTH_DP = 360
BASE_DENSITY = 160
FINGERTIP = 48
"""How near, in pixels, a touch must come to one that was recorded without a view."""


class Replay:
    """A `Handset` that shows the screens of a recorded trace."""

    def __init__(self, trace: Trace) -> None:
        _check_pictures(trace)
        self.log = Log()
        self._trace = trace
        self._steps: defaultdict[str, list[TraceStep]] = defaultdict(list)
        for step in _saved_steps(trace):
            self._steps[step.start].append(step)
        self._packages = _packages(trace)
        self._first = next(filter(self._in_app, trace.states))
        homes = {package.name for package in self._packages if package.home}
        self._home = next(
            (name for name, state in trace.states.items() if state.screen.package in homes), None
        )
        self._turns: Counter[Hashable] = Counter()
        self._pids: dict[str, int] = {}
        self._controller: Controller | None = None
        self._last_tap: tuple[str, Point] | None = None
        self._state = self._resumable = self._first
        self._show(self._first)

    def advance(self, now: float) -> None:
        """Do nothing, since a recording moves only when acted on."""

    def display(self) -> Display:
        natural = Size(*sorted(self._screen.size))
        density = round(natural.width * BASE_DENSITY / USUAL_WIDTH_DP)
        return Display(natural, density, rotation=int(natural != self._screen.size))

    def focus(self) -> Focus:
        return Focus(self._screen.activity or f"{self._screen.package}/android.app.Activity")

    def widgets(self) -> tuple[Widget, ...]:
        return self._screen.widgets

    def frame(self) -> Hashable:
        return self._state

    def screenshot(self) -> Image.Image:
        screen = self._trace.states[self._state].load()
        return screen.picture.image() if screen.picture else draw_silhouette(screen)

    def tap(self, at: Point) -> None:
        tapped = self._state
        self._follow(self._aimed_at(tapped, Tap, at))
        self._last_tap = tapped, at

    def long_press(self, at: Point) -> None:
        self._follow(self._aimed_at(self._state, LongPress, at))

    def swipe(self, at: Point, to: Point, speed: float) -> None:
        heading = _heading(Swipe(at, to))
        steps = self._recorded(lambda action: isinstance(action, Swipe) and _heading(action) == heading)
        self._follow(_innermost(steps, at) or steps)

    def key(self, name: str) -> None:
        if name in KEYS:
            self._follow(self._recorded(lambda action: action == Key(KEYS[name])))

    def insert_text(self, text: str) -> None:
        self.set_text(text)

    def set_text(self, text: str) -> None:
        """Follow the recorded typing into the field, whatever the text.

        DroidBot records the tap on the field as part of typing.
        """
        if not text:
            return
        if self._last_tap:
            tapped, at = self._last_tap
            self._follow(self._aimed_at(self._state, Type, at) or self._aimed_at(tapped, Type, at))
        elif field := next((widget for widget in self.widgets() if widget.focused and widget.editable), None):
            self._follow(self._aimed_at(self._state, Type, field.box.centre))

    def rotate(self, rotation: int) -> None:
        self._follow(
            self._recorded(lambda action: isinstance(action, Rotate) and action.rotation == rotation)
        )

    def set_locked(self, locked: bool) -> None:
        """Do nothing, since a recording has no lock screen."""

    def packages(self) -> Sequence[Package]:
        return self._packages

    def pid(self, package: str) -> int | None:
        return self._pids.get(package)

    def launch(self, package: str) -> None:
        if package != self._trace.package:
            return
        recorded = self._recorded(lambda action: action == Launch(package))
        # Whatever the recording says, launching the app must lead into it.
        if steps := [step for step in recorded if self._in_app(step.stop)]:
            self._show(self._take_turn(steps))
        else:
            self._show(self._resumable)

    def deliver(self, package: str, delivery: Delivery) -> bool:
        self.launch(package)
        return True

    def stop(self, package: str) -> None:
        recorded = self._recorded(lambda action: action == Stop(package))
        if steps := [step for step in recorded if self._trace.states[step.stop].screen.package != package]:
            self._show(self._take_turn(steps))
        elif self._home and self._screen.package == package:
            self._show(self._home)
        self._pids.pop(package, None)
        if package == self._trace.package:
            self._resumable = self._first

    def clear(self, package: str) -> None:
        self.stop(package)
        if package == self._trace.package:
            self._turns.clear()

    def control(self, controller: Controller | None) -> None:
        self._controller = controller

    @property
    def _screen(self) -> Screen:
        return self._trace.states[self._state].screen

    def _in_app(self, state: str) -> bool:
        return self._trace.states[state].screen.package == self._trace.package

    def _recorded(self, wanted: Callable[[object], bool]) -> list[TraceStep]:
        return [step for step in self._steps[self._state] if wanted(step.action)]

    def _aimed_at(self, state: str, kind: type[Tap | LongPress | Type], at: Point) -> list[TraceStep]:
        return _innermost([step for step in self._steps[state] if isinstance(step.action, kind)], at)

    def _take_turn(self, steps: Sequence[TraceStep]) -> str:
        """The next of the screens that one action led to.

        They come in recorded order, and then start over.
        """
        key = tuple(steps)
        self._turns[key] += 1
        return steps[(self._turns[key] - 1) % len(steps)].stop

    def _follow(self, steps: Sequence[TraceStep]) -> None:
        if not steps:
            return
        target = self._take_turn(steps)
        activity = self._trace.states[target].screen.activity
        if self._controller is None or activity in ("", self._screen.activity) or self._controller(activity):
            self._show(target)

    def _show(self, state: str) -> None:
        self._state, self._last_tap = state, None
        if self._in_app(state):
            self._resumable = state
        if self._screen.package not in self._pids:
            self._pids[self._screen.package] = self.log.new_pid()


def _check_pictures(trace: Trace) -> None:
    """Report a damaged picture now, not in the middle of a run."""
    for state in trace.states.values():
        if state.picture:
            Picture.from_bytes(read_bytes(state.picture), str(state.picture)).image(at_least=(1, 1))


def _saved_steps(trace: Trace) -> Iterator[TraceStep]:
    """The steps from saved screens, each made to lead to the next screen that was saved."""
    acted_on = {step.start for step in trace.steps}
    steps: list[TraceStep] = []
    next_saved: str | None = None
    for step in reversed(trace.steps):
        # A screen that was never acted on, such as a splash, gave way to the next one by itself.
        lasted = step.stop in trace.states and (step.stop in acted_on or next_saved is None)
        next_saved = step.stop if lasted else next_saved
        if step.start in trace.states:
            if next_saved:
                steps.append(replace(step, stop=next_saved))
            next_saved = step.start
    return reversed(steps)


def _packages(trace: Trace) -> list[Package]:
    activities: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for state in trace.states.values():
        if state.screen.package:
            activities[state.screen.package][
                state.screen.activity.partition("/")[2] or "android.app.Activity"
            ] = None
    return [
        Package(
            name,
            label=name.rpartition(".")[2],
            activities=tuple(classes),
            system=name != trace.package,
            home=name != trace.package and any(is_launcher(f"{name}/{each}") for each in classes),
        )
        for name, classes in activities.items()
    ]


def _heading(swipe: Swipe) -> tuple[bool, bool]:
    x, y = swipe.to.x - swipe.at.x, swipe.to.y - swipe.at.y
    return abs(x) > abs(y), max(y, x, key=abs) > 0


def _origin(step: TraceStep) -> Point:
    assert isinstance(step.action, Tap | LongPress | Type | Swipe)
    return step.action.at


def _innermost(steps: Sequence[TraceStep], at: Point) -> list[TraceStep]:
    """The steps on the smallest recorded view at a point, or at that very point if there are any."""

    def reaches(step: TraceStep) -> bool:
        near = max(abs(_origin(step).x - at.x), abs(_origin(step).y - at.y)) <= FINGERTIP
        return _origin(step) == at or (step.view.contains(at) if step.view else near)

    hit = list(filter(reaches, steps))
    best = min(hit, key=lambda step: (_origin(step) != at, step.view.area if step.view else 0), default=None)
    return [step for step in steps if best and _origin(step) == _origin(best)]
