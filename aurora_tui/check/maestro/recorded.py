"""A bug's recorded steps as Maestro's commands."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import assert_never

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.check.maestro.links import opening, starting
from aurora_tui.check.maestro.selectors import row_holding
from aurora_tui.check.step import BugStep
from aurora_tui.screen import Point
from aurora_tui.screen import actions as a
from aurora_tui.screen.masking import MASK

LEAVES = ("TextView", "Button", "EditText", "ImageView", "CheckBox", "Switch")
"""How the class names end of the views that hold no others, so that their label is their own."""
SYSTEM_BUTTONS = ("Back", "Home", "Overview")
"""The labels in Android's navigation bar, which Maestro searches too."""
TOUCHES = ("tap", "long_press", "type")
IN_APP_ONLY = (*TOUCHES, "swipe", "enter")
"""The actions that are not sent to another app."""
DRAWING_SECONDS = 6
"""The wait for a page that has no widget to wait for: enough for a splash screen or an advert's countdown."""
BY_POSITION = "some steps go by position, so they need a screen like the one that the bug was found on"


class StepWriter:
    """The writer of a bug's steps, which are given to it in order."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._last: BugStep | None = None
        self._typed: set[str] = set()

    def write(self, steps: Sequence[BugStep], *, optional: bool = False) -> None:
        """Add some steps to the draft. One that is `optional` is left out if its widget does not come."""
        for step in steps:
            if step.was_outside(self._draft.bug.app) and step.action["action"] in IN_APP_ONLY:
                self._draft.add("Return to the app", [c.launch(stopApp=False)])
            elif not (_hides_keyboard(step) and self._draft.bug.url):
                words = "Hide the keyboard" if _hides_keyboard(step) else step.words
                self._draft.add(words, self._commands(step, optional))
            self._last = step

    def _commands(self, step: BugStep, optional: bool) -> list[c.Command]:
        match action := a.from_record(step.action):
            case a.CodeTap(_, column, place):
                key = {"text": c.script(f"{self._draft.variable(column)}.charAt({place})")}
                return [{"tapOn": key}]
            case a.Tap(at) | a.LongPress(at):
                return self._touch(
                    step, "tapOn" if isinstance(action, a.Tap) else "longPressOn", at, optional
                )
            case a.Type(at):
                return self._touch(step, "tapOn", at, optional, self._entry(step, action))
            case a.Swipe(at, to):
                return [*self._arrival(step), c.swipe(_percent(at, step), _percent(to, step))]
            case a.Key(name):
                return [c.hide_keyboard()] if _hides_keyboard(step) else [*self._arrival(step), c.KEYS[name]]
            case a.Rotate(rotation):
                return self._turning(rotation)
            case a.Launch():
                return [c.launch(stopApp=False)]
            case a.OpenLink():
                return opening(self._draft, action)
            case a.Restart(_, link) | a.Clear(_, link):
                return starting(self._draft, link, clears=isinstance(action, a.Clear))
            case _:
                assert_never(action)

    def _turning(self, rotation: a.Rotation) -> list[c.Command]:
        if self._draft.bug.url:
            self._draft.caution("a step turns the phone, which Maestro's browser cannot do")
            return []
        return [{"setOrientation": c.ORIENTATIONS[rotation]}]

    def _entry(self, step: BugStep, action: a.Type) -> list[c.Command]:
        """The commands that replace the text of the field that has the focus."""
        # In the empty box of one digit, Backspace would go to the box before.
        erasing = [] if step.part else [c.ERASE]
        if not action.secret:
            self._typed.add(action.text)
            return [*erasing, *self._draft.typing(action.text)]
        code = self._draft.variable(action.column or "secret")
        return [*erasing, {"inputText": c.script(f"{code}.slice{step.part}" if step.part else code)}]

    def _touch(
        self, step: BugStep, verb: str, at: Point, optional: bool, then: Sequence[c.Command] = ()
    ) -> list[c.Command]:
        mark = step.mark and replace(
            step.mark, label=self._draft.masked(step.mark.label), row=self._draft.masked(step.mark.row)
        )
        element = mark and _element_of(mark, self._draft.bug.app, self._typed, step.keyboard)
        if not element:
            self._draft.caution(BY_POSITION)
            return [*self._arrival(step), {verb: {"point": _percent(at, step)}}, *then]
        awaited = element.get("childOf", element)
        commands: list[c.Command] = []
        if direction := self._scrolled():
            commands.append(c.scroll_to(awaited, direction))
        elif "childOf" in element or (optional and self._is_new_page(step)):
            # Maestro waits only briefly for what is optional, and not at all for a `childOf`.
            commands.append(c.wait_until({"visible": awaited}))
        if optional and then:
            return [*commands, c.when({"visible": element}, [{verb: element}, *then])]
        return [*commands, {verb: element | ({"optional": True} if optional else {})}, *then]

    def _scrolled(self) -> str | None:
        """Where the last step scrolled to, since a swipe goes further on one phone than on another."""
        last = self._last and a.from_record(self._last.action)
        return {"up": "DOWN", "down": "UP"}.get(a.direction_of(last)) if isinstance(last, a.Swipe) else None

    def _is_new_page(self, step: BugStep) -> bool:
        return self._last is None or self._last.layout != step.layout

    def _arrival(self, step: BugStep) -> list[c.Command]:
        """The wait for the page of a step that names no widget."""
        is_touch = step.action["action"] in TOUCHES
        has_started = self._last is None or not self._last.action.keys().isdisjoint(("package", "link"))
        if has_started or (self._is_new_page(step) and (is_touch or step in self._draft.bug.opening)):
            return [c.pause(DRAWING_SECONDS)]
        return [c.SETTLE] if self._is_new_page(step) else []


def _hides_keyboard(step: BugStep) -> bool:
    return step.keyboard and step.action["action"] == "back"


def _percent(point: Point, step: BugStep) -> str:
    shares = (100 * place / max(length, 1) for place, length in zip(point, step.size, strict=True))
    return ",".join(f"{min(max(round(share), 0), 99)}%" for share in shares)


def _element_of(mark: WidgetLocator, app: str, typed: Collection[str], keyboard: bool) -> c.Element:
    """The element for a widget that was touched. It is empty if only its place tells it from others."""
    name = mark.resource_id.removeprefix(f"{app}:id/")
    by_id = {"id": c.pattern(name)} if name else {}
    by_text, by_row = (
        {"text": c.pattern(text)} if text.replace(MASK, "").strip() else {} for text in (mark.label, mark.row)
    )
    # Under Compose and on a web page, even a button may have its label on a widget inside it.
    is_view = ":id/" in mark.resource_id
    is_holder = not (is_view and mark.class_name.endswith(LEAVES))
    if by_id and mark.alone and not (mark.row and is_view):
        # A number in a label may be another the next time.
        return by_id if is_holder or any(map(str.isdigit, mark.label)) else by_id | by_text
    own: c.Element = (by_text or by_id) if is_holder else by_id | by_text
    if own and by_row and mark.row != mark.label:
        return own | {"childOf": row_holding(own, by_row)}
    if not by_text:
        return by_id if mark.alone else {}
    if is_holder and mark.row:
        unfocused = {"focused": False} if mark.label in typed else {}
        return by_id | {"containsDescendants": [by_text]} if by_id else by_text | unfocused
    # A title with the same words stands above the control, and the system's keys below it.
    index = 0 if keyboard or mark.label in SYSTEM_BUTTONS else -1
    return own | ({"index": index} if is_holder else {})
