"""The `Tester` that a property written in Python is given."""

from collections.abc import Mapping
from decimal import Decimal
from random import Random
from typing import Any

from aurora_tui.properties.execution.interpreter import Violated
from aurora_tui.properties.execution.steps import StepExecutor
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.parsing import parse_condition, parse_selector, parse_step
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.tester import Code, Given, frame_in
from aurora_tui.screen import Screen


def run_code(code: Code, executor: StepExecutor) -> None:
    """Run a property's Python function. A failed `assert` becomes `Violated`."""
    try:
        code.run(ScriptedTester(executor))
    except AssertionError as error:
        frame = frame_in(code.path, error)
        expected = (frame.line or "").removeprefix("assert ") if frame else "its assertions hold"
        raise Violated(expected, str(error) or "it is not so") from None


class ScriptedTester:
    """The `Tester` that parses each call's line and carries it out on a phone."""

    def __init__(self, executor: StepExecutor) -> None:
        self._executor = executor
        self._scope = Scope(python=True)

    @property
    def screen(self) -> Screen:
        return self._executor.scanner.settled()

    @property
    def random(self) -> Random:
        return self._executor.evaluator.random

    def do(self, step: str, /, **names: Given) -> None:
        parsed = parse_step(step)
        self._scope_with(names).step(parsed)
        self._executor.perform(parsed)

    def holds(self, condition: str, /, **names: Given) -> bool:
        parsed = parse_condition(condition)
        self._scope_with(names).condition(parsed)
        return self._executor.checker.holds(parsed)

    def text(self, selector: str, /, **names: Given) -> str:
        return str(self._read("text of", selector, names))

    def texts(self, selector: str, /, **names: Given) -> list[str]:
        return list(self._read("texts of", selector, names))

    def number(self, selector: str, /, **names: Given) -> Decimal:
        return Decimal(self._read("number in", selector, names))

    def count(self, selector: str, /, **names: Given) -> int:
        return int(self._read("count", selector, names))

    def _read(self, aspect: e.Aspect, selector: str, names: Mapping[str, Given]) -> Any:
        read = e.Read(aspect, parse_selector(selector))
        self._scope_with(names).kind(read)
        return self._executor.checker.value(read)

    def _scope_with(self, names: Mapping[str, Given]) -> Scope:
        """Remember the names that a call passes, and return the scope that knows them."""
        for name, value in names.items():
            self._executor.evaluator.remembered[name] = value if isinstance(value, str) else Decimal(value)
            self._scope.names[name] = "a text" if isinstance(value, str) else "a number"
        return self._scope
