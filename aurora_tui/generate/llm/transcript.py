"""Steps and what they changed, in the words of the property language, so that a model can copy them."""

from collections import Counter
from collections.abc import Iterable

from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.llm.describing import ANOTHER_APP, ScreenDescriber, first
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import quoted, selector_for

MAX_APPEARED, MAX_VANISHED = 40, 10

Entry = dict[str, object]
"""One step of a transcript."""


def transcript(steps: Iterable[EvidenceStep], describer: ScreenDescriber) -> list[Entry]:
    """Each of some recorded steps, with what it changed."""
    safe = (step.masked(describer.values.secrets) for step in steps)
    return [
        entry(
            _line(step) if step.before.package == describer.app else ANOTHER_APP,
            "it led nowhere" if step.outcome == "failure" else "",
            (step.before, step.after),
            describer,
        )
        for step in safe
    ]


def entry(line: str, failure: str, screens: tuple[Screen, Screen], describer: ScreenDescriber) -> Entry:
    """One step, the reason if it failed, and how the screen after it differs from the one before."""
    was, now = map(describer.contents, screens)
    told = {
        "step": describer.without_secrets(line),
        "failed": describer.without_secrets(failure),
        "appeared": first(_beyond(now, was), MAX_APPEARED),
        "vanished": first(_beyond(was, now), MAX_VANISHED),
    }
    return {key: value for key, value in told.items() if value}


def _beyond(lines: list[str], others: list[str]) -> list[str]:
    """The lines that are not among the others, or not as often, in their order."""
    left, beyond = Counter(others), []
    for line in lines:
        left[line] -= 1
        if left[line] < 0:
            beyond.append(line)
    return beyond


def _line(step: EvidenceStep) -> str:
    move, target = step.move, step.target and selector_for(step.target, step.before)
    if move.gesture == "type":
        return f"type {f'form {move.column}' if move.column else quoted(move.text)} into {target}"
    if move.gesture == "back" and step.only_looks:
        return "hide keyboard"
    if move.gesture in ("back", "enter"):
        return f"press {move.gesture}"
    if target and move.gesture.startswith("swipe"):
        return f"{move.gesture} on {target}"
    return f"{move.gesture} {target or ''}".strip()
