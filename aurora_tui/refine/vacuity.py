"""Whether a changed property can still fail, judged on screens that lack the effect."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aurora_tui.analysis.identity import same_page
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.expressions import Condition, Not
from aurora_tui.properties.language.model import Property
from aurora_tui.refine.change import remembers
from aurora_tui.refine.playback import Playback
from aurora_tui.screen import Box, Screen


def notices_the_effect(subject: Property, passed: Playback) -> bool:
    """Whether the postcondition would have failed had the steps stopped sooner."""
    lines = subject.postcondition.lines
    return not lines or any(_fails(lines, screen, passed.evaluator) for screen in passed.screens[:-1])


def only_looks_away(alarm: Playback, passed: Playback) -> bool:
    """Whether an item that should go is missing only because new steps lead off to another page."""
    is_about_going = all(isinstance(line, Not) and remembers(line) for line in alarm.broken)
    is_unknown_page = not any(same_page(screen, passed.end) for screen in alarm.screens)
    return bool(alarm.broken) and is_about_going and is_unknown_page


def detects_same_failures(
    old: Sequence[Condition], new: Sequence[Condition], screens: Sequence[Screen], evaluator: Evaluator
) -> bool:
    """Whether the new conditions fail wherever the old ones showed that the effect was missing.

    The last of `screens` satisfies both. It is spoilt in two ways: it is put back to how its page
    looked earlier, and the widgets that the old conditions found are taken off it.
    """
    *earlier, end = screens
    caught = [screen for screen in earlier if _fails(old, screen, evaluator)]
    spoilt = [screen for screen in caught if same_page(screen, end)]
    spoilt += [stripped for stripped in [_stripped(end, old, evaluator)] if _fails(old, stripped, evaluator)]
    return all(_fails(new, screen, evaluator) for screen in spoilt) and (
        not caught or any(_fails(new, screen, evaluator) for screen in caught)
    )


def _fails(lines: Iterable[Condition], screen: Screen, evaluator: Evaluator) -> bool:
    return not all(evaluator.holds(line, screen) for line in lines)


def _stripped(screen: Screen, lines: Iterable[Condition], evaluator: Evaluator) -> Screen:
    """A screen without the widgets that some conditions find: they lose their area, so nothing matches."""
    found = {w for line in lines for use in uses(line) for w in evaluator.find(use.selector, screen)}
    nowhere = Box(0, 0, 0, 0)
    return replace(
        screen, widgets=tuple(replace(w, box=nowhere) if w in found else w for w in screen.widgets)
    )
