"""The simulated phone as the wire protocols see it: a `Handset`."""

from collections.abc import Hashable, Sequence
from functools import partial

from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.screen import Point, Size, Widget
from aurora_tui.virtual.handset import Controller, Display, Focus, Package
from aurora_tui.virtual.kit.app import App
from aurora_tui.virtual.kit.bugs import NONE, choose_bugs
from aurora_tui.virtual.kit.glyphs import SCALE
from aurora_tui.virtual.kit.layout import Placed
from aurora_tui.virtual.kit.views import Editor, Overlay, Pager, Reaction, Scroll
from aurora_tui.virtual.log import Log
from aurora_tui.virtual.simulator.bars import time_of_day
from aurora_tui.virtual.simulator.compositor import UPRIGHT, Compositor, Scene
from aurora_tui.virtual.simulator.keyboard import Keyboard
from aurora_tui.virtual.simulator.launcher import LAUNCHER
from aurora_tui.virtual.simulator.manager import SYSTEM_APPS, Manager
from aurora_tui.virtual.simulator.outside import LAUNCHABLE

NATURAL_SIZE = Size(UPRIGHT.width * SCALE, UPRIGHT.height * SCALE)
DENSITY = 160 * SCALE
TOUCH_SLOP = 8
"""The shortest move, in dp, that is a swipe and not a tap."""
PAGE_TURN = 48
"""The shortest swipe, in dp, that turns a pager."""
FLING = 1.25
"""How much farther content moves than the finger."""


class Simulator:
    """A `Handset` that runs apps written on the widget kit."""

    def __init__(self, apps: Sequence[App], bugs: str = NONE) -> None:
        """Install `apps`, with the seeded bugs that `bugs` names: `all`, `none` or `ID,...`."""
        packages = [app.package for app in (*SYSTEM_APPS, *apps)]
        if taken := next((package for package in packages if packages.count(package) > 1), None):
            raise InputError(f"The virtual phone already has an app with the package {taken}.")
        self._manager = Manager(apps, choose_bugs((bug for app in apps for bug in app.bugs), bugs))
        keys = Keyboard(self.insert_text, self.key)
        self._compositors = {
            upright: Compositor(keys, self.key, upright=upright) for upright in (True, False)
        }
        self._rotation = 0
        self._composed: tuple[Hashable, Scene] | None = None

    @property
    def log(self) -> Log:
        return self._manager.log

    @property
    def page(self) -> str:
        """The class of the page in front, which under Compose the activity's name does not tell."""
        return type(self._manager.top.page).__name__

    def advance(self, now: float) -> None:
        self._manager.timeline.advance(now)

    def display(self) -> Display:
        return Display(NATURAL_SIZE, DENSITY, 0 if self._manager.top.app.portrait else self._rotation)

    def focus(self) -> Focus:
        self._scene()
        top = self._manager.top
        if self._manager.not_responding:
            return Focus(top.component, f"Application Not Responding: {top.app.package}")
        popup = top.shown is not None and top.shown.overlay.popup
        return Focus(top.component, f"PopupWindow:{top.process.pid * 2654:x}" if popup else "", top.keyboard)

    def widgets(self) -> tuple[Widget, ...]:
        scene, manager = self._scene(), self._manager
        # Accessibility asks the app's main thread, so a hung app tells it nothing.
        return () if manager.hung(manager.top) and not manager.not_responding else scene.widgets

    def frame(self) -> Hashable:
        self._scene()
        return self._state()

    def screenshot(self) -> Image.Image:
        return self._scene().draw()

    def tap(self, at: Point) -> None:
        self._touch(in_dp(at), long=False)

    def long_press(self, at: Point) -> None:
        self._touch(in_dp(at), long=True)

    def swipe(self, at: Point, to: Point) -> None:
        start, end, scene = in_dp(at), in_dp(to), self._scene()
        sideways = abs(start.x - end.x) > abs(start.y - end.y)
        distance = start.x - end.x if sideways else start.y - end.y
        if abs(distance) < TOUCH_SLOP:
            self.tap(at)
        elif not any(window.contains(start) for window in scene.system) and self._manager.accepts_input():
            self._drag(scene, scene.front.scroller(start, sideways=sideways), distance)

    def key(self, name: str) -> None:
        if name in ("HOME", "APP_SWITCH"):
            self._manager.go_home()
        elif not self._manager.not_responding and self._manager.accepts_input():
            self._app_key(name)

    def insert_text(self, text: str) -> None:
        if editor := self._editor():
            self.set_text(editor.input.text + text)

    def set_text(self, text: str) -> None:
        editor = self._editor()
        if editor and self._manager.accepts_input():
            editor.input.fill(editor.accepted(text))
            self._manager.top.seeks_cursor = True
            self._react(editor.on_change)

    def rotate(self, rotation: int) -> None:
        self._rotation = rotation

    def packages(self) -> Sequence[Package]:
        manager = self._manager
        return [
            Package(
                app.package,
                app.label,
                app.activities if app in (*manager.installed, *LAUNCHABLE, LAUNCHER) else (),
                system=app not in manager.installed,
                home=app is LAUNCHER,
            )
            for app in manager.apps.values()
        ]

    def pid(self, package: str) -> int | None:
        process = self._manager.processes.get(package)
        return process.pid if process else None

    def launch(self, package: str) -> None:
        self._manager.launch(self._manager.apps[package])

    def stop(self, package: str) -> None:
        self._manager.stop(package)

    def clear(self, package: str) -> None:
        self._manager.clear(package)

    def control(self, controller: Controller | None) -> None:
        self._manager.controller = controller

    def _state(self) -> tuple[int, str, int]:
        return self._manager.version, time_of_day(self._manager.timeline.now), self.display().rotation

    def _scene(self) -> Scene:
        while self._composed is None or self._composed[0] != self._state():
            _, time, rotation = state = self._state()
            try:
                self._composed = state, self._compositors[rotation % 2 == 0].compose(self._manager, time)
            except Exception as error:
                # A page that cannot build its view crashes its app, and what lay beneath is composed instead.
                owner = self._manager.top.task[0]
                if owner.app in SYSTEM_APPS:
                    raise
                self._manager.crash(owner.process, error)
        return self._composed[1]

    def _touch(self, point: Point, *, long: bool) -> None:
        scene, manager = self._scene(), self._manager
        bar = next((window for window in scene.system if window.contains(point)), None)
        if bar or manager.not_responding:
            touched = bar or scene.front
            target = next((one.view for one in touched.under(point) if one.view.clickable), None)
            if target:
                manager.not_responding = None if target.dismisses else manager.not_responding
                manager.changed()
                if callable(target.on_tap):
                    target.on_tap()
        elif manager.accepts_input():
            self._touch_app(scene, point, long=long)

    def _touch_app(self, scene: Scene, point: Point, *, long: bool) -> None:
        if not scene.front.contains(point):
            self._cancel_overlay()
            return
        for placed in scene.front.under(point):
            view = placed.view
            if long and view.on_long_press and view.enabled:
                self._react(view.on_long_press, placed)
                return
            if view.clickable:
                if view.enabled:
                    self._click(placed)
                return

    def _click(self, placed: Placed) -> None:
        view, top = placed.view, self._manager.top
        if isinstance(view, Editor):
            top.focus(view.input)
        elif view.dismisses and top.shown:
            top.dismiss()
        elif view.dismisses and top.page.floating:
            top.run(top.page.on_back)
        self._react(view.on_tap, placed)

    def _drag(self, scene: Scene, scroller: Placed | None, distance: int) -> None:
        view = scroller.view if scroller else None
        if isinstance(view, Pager) and abs(distance) >= PAGE_TURN:
            self._react(partial(view.on_turn, 1 if distance > 0 else -1))
        elif scroller and isinstance(view, Scroll) and scene.front.scroll(scroller, round(distance * FLING)):
            self._react(view.on_end if scene.front.offsets[view.id] == scroller.overflow else None)

    def _app_key(self, name: str) -> None:
        editor = self._editor()
        if name == "BACK":
            self._back()
        elif editor and name == "DEL":
            self.set_text(editor.input.text[:-1])
        elif editor and name == "ENTER" and editor.kind == "multiline":
            self.insert_text("\n")
        elif editor and name == "ENTER" and editor.on_submit:
            self._manager.top.keyboard = False
            self._react(editor.on_submit)
        elif editor and name in ("ENTER", "TAB"):
            self._focus_next(editor)

    def _back(self) -> None:
        top = self._manager.top
        if top.keyboard:
            top.keyboard = False
            self._manager.changed()
        elif top.shown:
            self._cancel_overlay()
        else:
            top.run(top.page.on_back)

    def _cancel_overlay(self) -> None:
        top = self._manager.top
        if top.shown and top.shown.overlay.cancelable:
            top.run(top.dismiss)

    def _focus_next(self, editor: Editor) -> None:
        editors, top = self._scene().front.editors(), self._manager.top
        if editor is editors[-1]:
            top.keyboard = False
        else:
            top.focus(editors[editors.index(editor) + 1].input)
        self._manager.changed()

    def _editor(self) -> Editor | None:
        return next((editor for editor in self._scene().front.editors() if editor.input.focused), None)

    def _react(self, reaction: Reaction, source: Placed | None = None) -> None:
        top = self._manager.top
        self._manager.changed()
        if isinstance(reaction, Overlay):
            top.show(reaction, source.visible if source else None)
        elif reaction:
            top.run(reaction)


def in_dp(point: Point) -> Point:
    """A point in pixels, converted to dp."""
    return Point(point.x // SCALE, point.y // SCALE)
