"""The log-in steps of `aurora.toml` as Maestro's commands. A bug does not record them."""

from collections.abc import Sequence
from dataclasses import replace

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.conditions import Translator
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.properties.execution.steps import WAIT_FOR_LOOKS, WAIT_FOR_PAUSE
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.screen.selector import Selector


def write_login(draft: Draft, steps: Sequence[s.Step]) -> None:
    """Add the log-in steps to a draft, with a caution for each that cannot be said."""
    if not steps:
        draft.caution("the workspace has no log-in steps for this app; name the bug's own with --workspace")
    writer, guard = _LoginWriter(draft), None
    for step in steps:
        try:
            commands = writer.commands(step)
        except NoEquivalentError as error:
            draft.caution(f"write the log-in step `{step}` yourself: Maestro has no equivalent of {error}")
            draft.add(f"Left out: {step}")
            continue
        if draft.bug.start == "restart" and not guard and isinstance(step, s.Touch | s.Write):
            # The app may still be logged in.
            guard = {"true": c.script("output.logsIn")}
            asks = c.when({"visible": writer.target(step.target)}, [c.assign("output.logsIn", "true")])
            draft.add("See whether the app asks for a log-in", [asks])
        draft.add(f"Log in: {step}", [c.when(guard, commands)] if guard and commands else commands)


class _LoginWriter:
    """The writer of the commands for steps in the property language, which raises `NoEquivalentError`."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def commands(self, step: s.Step) -> list[c.Command]:
        """The commands for a step."""
        translator = Translator(self._draft)
        match step:
            case s.Let(name, value):
                return translator.remembering(name, value)
            case s.Assert(condition):
                return translator.assertion(condition)
            case s.WaitFor(condition) if seen := translator.in_view(condition):
                return [c.wait_until(seen, WAIT_FOR_LOOKS * WAIT_FOR_PAUSE)]
            case s.If(condition, then, otherwise):
                decision = c.assign("output.chosen", translator.holds(condition))
                branches = ((then, "output.chosen"), (otherwise, "!output.chosen"))
                chosen = [
                    c.when({"true": c.script(code)}, self.commands(each)) for each, code in branches if each
                ]
                return [*translator.commands, decision, *chosen]
            case s.Maybe(inner) if inner.target:
                return [c.when({"visible": self.target(inner.target)}, self.commands(inner))]
        return self._acting(step)

    def target(self, selector: Selector) -> c.Element:
        """The element to touch for a selector. For `editable has "Email"` it is the caption."""
        inner = [each.other for each in selector.relations if each.link == "has"]
        if inner and not (selector.id or selector.matches):
            return self.target(inner[0])
        return Translator(self._draft).element(
            replace(selector, states=()) if self._draft.bug.url else selector
        )

    def _acting(self, step: s.Step) -> list[c.Command]:
        match step:
            case s.Touch(target, long):
                return [*self._reaching(target), {"longPressOn" if long else "tapOn": self.target(target)}]
            case s.Write(value, target):
                return self._entry(value, target)
            case s.ScrollTo(target):
                return self._reaching(target)
            case s.Press(key):
                return [c.KEYS[key]]
            case s.Slide(heading, target):
                return [
                    {
                        "swipe": {"direction": heading.upper()}
                        | ({"from": self.target(target)} if target else {})
                    }
                ]
            case s.Wait(seconds):
                return [c.pause(float(seconds))]
            case s.AppCommand("hide keyboard"):
                return [c.hide_keyboard()]
            case s.AppCommand("restart" | "launch" as order):
                return [c.launch(stopApp=order == "restart")]
        raise NoEquivalentError("that step")

    def _reaching(self, target: Selector) -> list[c.Command]:
        """The commands that bring a widget into view, as a step does by itself."""
        element = self.target(target)
        return [c.wait_until({"visible": element}), c.hide_keyboard(), c.scroll_to(element, "DOWN")]

    def _entry(self, value: e.Value, target: Selector) -> list[c.Command]:
        touching = [*self._acting(s.Touch(target)), c.ERASE]
        if isinstance(value, e.Constant):
            return [*touching, *self._draft.typing(str(value.value))]
        translator = Translator(self._draft)
        code = translator.value(value)
        return [*translator.commands, *touching, {"inputText": c.script(code)}]
