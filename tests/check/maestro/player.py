"""A stand-in for Maestro that plays a flow on the simulated phone.

It is written from what Maestro's source does, and shares no code with the export. It refuses any command or
key that it does not know, so each that it knows must be one that Maestro's parser takes.
"""

# ruff: noqa: N802, N803, N815  (the names are Maestro's)

import json
import math
import re
from contextlib import suppress

import quickjs
import yaml

from aurora_tui.screen import Point

LOOKUP_SECONDS, OPTIONAL_SECONDS, TICK = 17, 7, 0.5
SCRIPT = re.compile(r"(?<!\\)\$\{([^$]*)}")
ESCAPED_SCRIPT = re.compile(r"\\(\$\{[^$]*})")
FLAGS = ("enabled", "selected", "checked", "focused")
SIDES = {
    "above": lambda one, other: one.top < other.top,
    "below": lambda one, other: one.top > other.top,
    "leftOf": lambda one, other: one.left < other.left,
    "rightOf": lambda one, other: one.left > other.left,
}
ELEMENT_KEYS = {"text", "id", "index", "childOf", "containsChild", "containsDescendants", *FLAGS, *SIDES}
KEYS = {"Home": "HOME", "Enter": "ENTER", "Backspace": "DEL", "Remote Menu": "MENU"}
ORIENTATIONS = {"PORTRAIT": 0, "LANDSCAPE_LEFT": 1, "UPSIDE_DOWN": 2, "LANDSCAPE_RIGHT": 3}
SWIPES = {"UP": "50,50 50,10", "DOWN": "50,20 50,90", "LEFT": "90,50 10,50", "RIGHT": "10,50 90,50"}


class Failed(Exception):  # noqa: N818
    pass


def matches(pattern, text):
    """Whether a text fits a pattern as a whole. Case is ignored, unless the pattern says otherwise."""
    flags = re.DOTALL | re.MULTILINE | (0 if pattern.startswith("(?-i)") else re.IGNORECASE)
    forms = (text, text.replace("\n", " "))
    return any(re.fullmatch(pattern.removeprefix("(?-i)"), form, flags) for form in forms)


class Scripts:
    """The JavaScript of one flow."""

    def __init__(self, **variables):
        self._context = quickjs.Context()
        self._context.eval("var output = {}, maestro = {}")
        for name, value in variables.items():
            self.put(f"globalThis.{name}", value)

    def put(self, name, value):
        self._context.eval(f"{name} = {json.dumps(value)}")

    def expanded(self, text):
        def run(found):
            return json.loads(self._context.eval(f"JSON.stringify(String(eval({json.dumps(found[1])})))"))

        return ESCAPED_SCRIPT.sub(r"\1", SCRIPT.sub(run, text))


class Player:
    """The command `tapOn` is the method `_do_tapOn`, and its keys are the arguments."""

    def __init__(self, user, **variables):
        self._user, self._phone, self._scripts = user, user.phone, Scripts(**variables)

    def play(self, source):
        """Return "passed", "failed" if the last command did, or else what went wrong before it."""
        settings, commands = yaml.safe_load_all(source)
        assert settings.keys() == {"appId", "name"}
        self._app = settings["appId"]
        for number, command in enumerate(commands, 1):
            try:
                self._run([command])
            except Failed:
                is_verdict = number == len(commands) and next(iter(command)).startswith("assert")
                return "failed" if is_verdict else f"stuck at {command} on {self._user.page}"
        return "passed"

    def _run(self, commands):
        for command in commands:
            ((name, argument),) = ({command: {}} if isinstance(command, str) else command).items()
            method = getattr(self, f"_do_{name}")
            is_optional = isinstance(argument, dict) and argument.get("optional")
            self._patience = OPTIONAL_SECONDS if is_optional else LOOKUP_SECONDS
            with suppress(*[Failed] if is_optional else []):
                if isinstance(argument, dict):
                    method(**{key: value for key, value in argument.items() if key != "optional"})
                else:
                    method(argument)

    def _do_launchApp(self, permissions, clearState=False, stopApp=True):
        assert permissions == {}
        if clearState:
            self._phone.clear(self._app)
        elif stopApp:
            self._phone.stop(self._app)
        self._act(self._phone.launch, self._app)

    def _do_tapOn(self, point=None, **element):
        self._act(self._phone.tap, self._point(point) if point else self._find(element).box.centre)

    def _do_longPressOn(self, point=None, **element):
        self._act(self._phone.long_press, self._point(point) if point else self._find(element).box.centre)

    def _do_inputText(self, text):
        self._act(self._phone.insert_text, self._scripts.expanded(text))

    def _do_eraseText(self, count):
        field = next((each for each in self._user.widgets if each.focused), None)
        for _ in range(min(count, len(field.text) if field else 1)):
            self._phone.key("DEL")

    def _do_back(self):
        self._act(self._phone.key, "BACK")

    _do_hideKeyboard = _do_back

    def _do_pressKey(self, key):
        self._act(self._phone.key, KEYS[key])

    def _do_setOrientation(self, name):
        self._act(self._phone.rotate, ORIENTATIONS[name])

    def _do_swipe(self, start=None, end=None, direction=None, duration=400):
        at, to = map(self._point, SWIPES[direction].split() if direction else (start, end))
        self._act(self._phone.swipe, at, to, math.dist(at, to) * 1000 / duration)

    def _do_scrollUntilVisible(self, element, direction, timeout):
        for _ in range(timeout // 2000):
            with suppress(Failed):
                return self._find(element, TICK)
            self._do_swipe("50,50", "50,10" if direction == "DOWN" else "50,90", duration=600)
        raise Failed

    def _do_waitForAnimationToEnd(self):
        self._user.wait(TICK)

    def _do_takeScreenshot(self, name):
        assert name.isidentifier()

    def _do_copyTextFrom(self, **element):
        widget = self._find(element)
        self._scripts.put("maestro.copiedText", widget.text or widget.hint or widget.description)

    def _do_evalScript(self, text):
        assert SCRIPT.fullmatch(text)
        self._scripts.expanded(text)

    def _do_assertVisible(self, **element):
        self._do_extendedWaitUntil(LOOKUP_SECONDS * 1000, visible=element)

    def _do_assertNotVisible(self, **element):
        self._do_extendedWaitUntil(LOOKUP_SECONDS * 1000, notVisible=element)

    def _do_assertTrue(self, condition, label):
        assert not SCRIPT.search(label)
        self._do_extendedWaitUntil(0, true=condition)

    def _do_extendedWaitUntil(self, timeout, **condition):
        if not self._holds(condition, timeout / 1000):
            raise Failed

    def _do_runFlow(self, when, commands):
        if self._holds(when):
            self._run(commands)

    def _do_repeat(self, commands, times=1000, **condition):
        assert condition.keys() <= {"while"}
        for _ in range(int(self._scripts.expanded(str(times)))):
            if condition and not self._holds(condition["while"]):
                return
            self._run(commands)

    def _act(self, action, *arguments):
        action(*arguments)
        self._user.wait(TICK)

    def _point(self, text):
        across, down = (int(share.removesuffix("%")) for share in text.split(","))
        width, height = self._phone.display().size
        return Point(width * across // 100, height * down // 100)

    def _holds(self, condition, seconds=OPTIONAL_SECONDS):
        match condition:
            case {"true": text}:
                return self._scripts.expanded(text) not in ("", "false", "undefined", "null", "0")
            case {"visible": element}:
                with suppress(Failed):
                    return bool(self._find(element, seconds))
                return False
        return self._soon(lambda: not self._matching(condition["notVisible"]), seconds)

    def _soon(self, test, seconds):
        for _ in range(int(seconds / TICK)):
            if test():
                return True
            self._user.wait(TICK)
        return bool(test())

    def _find(self, element, seconds=None):
        # Maestro looks for a `childOf` in the one hierarchy that it had at first.
        patience = 0 if "childOf" in element else self._patience if seconds is None else seconds
        if not self._soon(lambda: self._matching(element), patience):
            raise Failed
        return self._matching(element)[0]

    def _matching(self, element):
        widgets = self._phone.widgets()
        self._children = {widget.index: [] for widget in widgets}
        for widget in widgets:
            if widget.parent is not None:
                self._children[widget.parent].append(widget)
        if "childOf" in element:
            holders = self._matching(element["childOf"])
            widgets = [holders[0], *self._inside(holders[0])] if holders else []
        return self._filtered(element, widgets)

    def _inside(self, widget):
        return [each for child in self._children[widget.index] for each in (child, *self._inside(child))]

    def _filtered(self, element, widgets):
        assert element
        assert element.keys() <= ELEMENT_KEYS
        found = list(widgets)
        if element.keys() & {"text", "id", *FLAGS}:
            fitting = self._fitting(element, [each for w in widgets for each in (w, *self._inside(w))])
            found = [each for each in fitting if set(fitting).isdisjoint(self._inside(each))]
        for side in element.keys() & SIDES:
            others = self._filtered(element[side], widgets)
            found = [each for each in found if any(SIDES[side](each.box, other.box) for other in others)]
        if "containsChild" in element:
            parents = {each.parent for each in self._filtered(element["containsChild"], widgets)}
            found = [each for each in found if each.index in parents]
        for inner in element.get("containsDescendants", ()):
            # Maestro tries it on each descendant alone, where no other relation can hold.
            assert inner.keys() <= {"text", "id", "containsDescendants", *FLAGS}
            held = set(self._filtered(inner, widgets))
            found = [each for each in found if not held.isdisjoint(self._inside(each))]
        if "index" not in element:
            return sorted(found, key=lambda each: not each.clickable)
        index = int(self._scripts.expanded(str(element["index"])))
        return sorted(found, key=lambda each: (each.box.top, each.box.left))[index:][:1]

    def _fitting(self, element, widgets):
        found = [
            w
            for w in dict.fromkeys(widgets)
            if all(getattr(w, f) == element[f] for f in FLAGS if f in element)
        ]
        if "id" in element:
            pattern = self._scripts.expanded(element["id"])
            found = [w for w in found if matches(pattern, w.resource_id) or matches(pattern, w.name)]
        if "text" in element:
            pattern = self._scripts.expanded(element["text"])
            by_field = (
                w
                for field in ("text", "hint", "description")
                for w in found
                if matches(pattern, getattr(w, field))
            )
            found = sorted(set(by_field), key=lambda w: w.index)
        return found
