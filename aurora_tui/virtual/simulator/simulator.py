"""The simulated phone as the wire protocols see it: a `Handset`."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.screen import Point, Size, Widget
from aurora_tui.virtual.awkwardness import INSTANT, Awkwardness, Chance
from aurora_tui.virtual.handset import Controller, Delivery, Display, Focus, LinkFilter, Package
from aurora_tui.virtual.kit.app import App
from aurora_tui.virtual.kit.bugs import NONE, choose_bugs, version_with
from aurora_tui.virtual.kit.glyphs import SCALE
from aurora_tui.virtual.kit.views import Callback
from aurora_tui.virtual.log import Log
from aurora_tui.virtual.simulator.bars import time_of_day
from aurora_tui.virtual.simulator.compositor import UPRIGHT, Compositor
from aurora_tui.virtual.simulator.fling import Flings
from aurora_tui.virtual.simulator.keyboard import Keyboard
from aurora_tui.virtual.simulator.launcher import LAUNCHER
from aurora_tui.virtual.simulator.manager import SYSTEM_APPS, Manager
from aurora_tui.virtual.simulator.outside import LAUNCHABLE
from aurora_tui.virtual.simulator.responder import Responder
from aurora_tui.virtual.simulator.scene import Scene
from aurora_tui.virtual.simulator.transitions import Transitions

NATURAL_SIZE = Size(UPRIGHT.width * SCALE, UPRIGHT.height * SCALE)
DENSITY = 160 * SCALE
LEAVING_KEYS = ("HOME", "APP_SWITCH")


@dataclass
class InputCounts:
    """How many touches, keys and texts a phone got. The keys of one command count as one."""

    total: int = 0
    outdated: int = 0
    """Those that arrived while the app was ahead of the display, or the display still moved."""
    misled: int = 0
    """Those for which the latest hierarchy had been read at such a time, whenever they arrived."""


class Simulator:
    """A `Handset` that runs apps written on the widget kit."""

    def __init__(self, apps: Sequence[App], bugs: str = NONE, awkward: Awkwardness = INSTANT) -> None:
        """Install `apps`, with the seeded bugs that `bugs` names: `all`, `none` or `ID,...`."""
        packages = [app.package for app in (*SYSTEM_APPS, *apps)]
        if taken := next((package for package in packages if packages.count(package) > 1), None):
            raise InputError(f"The virtual phone already has an app with the package {taken}.")
        self.inputs = InputCounts()
        chance = Chance(awkward)
        self._bugs = choose_bugs((bug for app in apps for bug in app.bugs), bugs)
        self._manager = Manager(apps, self._bugs, chance)
        keys = Keyboard(self.insert_text, self.key)
        self._compositors = {
            upright: Compositor(keys, self.key, chance, upright=upright) for upright in (True, False)
        }
        self._flings = Flings(self._manager)
        self._transitions = Transitions(self._manager, self._scene)
        self._responder = Responder(self._manager, self._scene, self._transitions, self._flings)
        self._rotation = 0
        self._composed: Scene | None = None
        self._read_outdated = False
        self._last_key_at: float | None = None
        self._delivering = False

    @property
    def log(self) -> Log:
        return self._manager.log

    @property
    def page(self) -> str:
        """The class of the page in front, which under Compose the activity's name does not tell."""
        return type(self._manager.top.page).__name__

    @property
    def outdated(self) -> bool:
        """Whether the app is ahead of the display, or the display still moves."""
        scene, transitions = self._scene(), self._transitions
        return not scene.covered and (
            transitions.late or transitions.sliding or self._flings.moves_in(scene.front)
        )

    def advance(self, now: float) -> None:
        self._manager.timeline.advance(now, self._transitions.follow)

    def display(self) -> Display:
        return Display(NATURAL_SIZE, DENSITY, 0 if self._manager.top.app.portrait else self._rotation)

    def focus(self) -> Focus:
        return self._transitions.focus()

    def widgets(self) -> tuple[Widget, ...]:
        scene, manager = self._transitions.shown(), self._manager
        self._read_outdated = self.outdated
        # Accessibility asks the app's main thread, so a hung app tells it nothing.
        return () if manager.hung(manager.top) and not scene.covered else scene.widgets

    def frame(self) -> Hashable:
        return self._transitions.shown().key

    def screenshot(self) -> Image.Image:
        return self._transitions.shown().draw()

    def tap(self, at: Point) -> None:
        self._receive(partial(self._responder.touch, in_dp(at), long=False))

    def long_press(self, at: Point) -> None:
        self._receive(partial(self._responder.touch, in_dp(at), long=True))

    def swipe(self, at: Point, to: Point, speed: float) -> None:
        self._receive(partial(self._responder.swipe, in_dp(at), in_dp(to), speed / SCALE))

    def key(self, name: str) -> None:
        if name not in LEAVING_KEYS:
            self._receive(partial(self._responder.key, name), is_key=True)
            return
        # The system takes these keys itself, so they never wait for the app.
        self._count(is_key=True)
        if not self._manager.system_ui.locked:
            self._transitions.drop_waiting_input()
            with self._changing():
                self._manager.go_home()

    def insert_text(self, text: str) -> None:
        self._receive(partial(self._responder.insert_text, text), is_key=True)

    def set_text(self, text: str) -> None:
        self._receive(partial(self._responder.set_text, text))

    def rotate(self, rotation: int) -> None:
        with self._changing():
            self._rotation = rotation

    def set_locked(self, locked: bool) -> None:
        with self._changing():
            self._manager.system_ui.set_locked(locked)

    def packages(self) -> Sequence[Package]:
        manager = self._manager
        return [
            Package(
                app.package,
                app.label,
                app.activities if app in (*manager.installed, *LAUNCHABLE, LAUNCHER) else (),
                system=app not in manager.installed,
                home=app is LAUNCHER,
                version=version_with(app.bugs, self._bugs),
                links=tuple(LinkFilter(app.activity(page), link) for link, page in app.links.items()),
            )
            for app in manager.apps.values()
        ]

    def pid(self, package: str) -> int | None:
        process = self._manager.processes.get(package)
        return process.pid if process else None

    def launch(self, package: str) -> None:
        with self._changing():
            self._manager.launch(self._manager.apps[package])

    def deliver(self, package: str, delivery: Delivery) -> bool:
        with self._changing():
            return self._manager.deliver(self._manager.apps[package], delivery)

    def stop(self, package: str) -> None:
        with self._changing():
            self._manager.stop(package)

    def clear(self, package: str) -> None:
        with self._changing():
            self._manager.clear(package)

    def control(self, controller: Controller | None) -> None:
        self._manager.controller = controller

    def _state(self) -> tuple[int, str, int, int | None]:
        manager = self._manager
        return (
            manager.version,
            time_of_day(manager.timeline.now),
            self.display().rotation,
            self._flings.move(),
        )

    def _scene(self) -> Scene:
        """The scene of the apps as they are now, which the display may not show yet."""
        while self._composed is None or self._composed.key != self._state():
            _, time, rotation, _ = state = self._state()
            try:
                self._composed = self._compositors[rotation % 2 == 0].compose(self._manager, time, state)
            except Exception as error:
                # A page that cannot build its view crashes its app, and what lay beneath is composed instead.
                owner = self._manager.top.task[0]
                if owner.app in SYSTEM_APPS:
                    raise
                self._manager.crash(owner.process, error)
        return self._composed

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Let the transitions see the display before and after a change that is no input to an app."""
        self._transitions.follow()
        yield
        self._transitions.follow()

    def _receive(self, respond: Callback, *, is_key: bool = False) -> None:
        # A touch on the keyboard or the navigation bar comes back here as a key.
        if self._delivering:
            respond()
        else:
            self._count(is_key=is_key)
            self._transitions.admit(partial(self._deliver, respond))

    def _deliver(self, respond: Callback) -> None:
        self._delivering = True
        try:
            respond()
        finally:
            self._delivering = False

    def _count(self, *, is_key: bool) -> None:
        now = self._manager.timeline.now
        if self._delivering or (is_key and self._last_key_at == now):
            return
        self._last_key_at = now if is_key else None
        self.inputs.total += 1
        self.inputs.outdated += self.outdated
        self.inputs.misled += self._read_outdated


def in_dp(point: Point) -> Point:
    """A point in pixels, converted to dp."""
    return Point(point.x // SCALE, point.y // SCALE)
