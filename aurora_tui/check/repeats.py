"""Check a property again, slowly, when one check is not enough to be believed.

That is so after a violation whose input the phone may have dropped, and after a dead end, which may be
the network's fault.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from aurora_tui.analysis.screen import analyse
from aurora_tui.check.step import BugStep
from aurora_tui.check.step_replayer import StepReplayer
from aurora_tui.check.trail import Trail
from aurora_tui.check.verdict import applying, check_property, mentioned
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.expressions import RandomText
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Restart

DEAD_ENDS = 3
"""How many dead ends in a row violate a property.

It takes so many more once the property has passed, and again for each series that a pass has ended.
"""
MAYBE_DROPPED = "an input changed nothing and may have been dropped, so the check is repeated"


@dataclass(frozen=True)
class Check:
    """One check's result, with what a replay needs to make the check again."""

    result: CheckResult
    seed: int
    steps: tuple[BugStep, ...]
    """The trail as it stood after the check."""
    began: int
    """Where in `steps` the property's own begin."""


class Repeater:
    """The maker of checks, which repeats those that are in doubt, and counts each property's dead ends."""

    def __init__(self, context: RunContext, driver: AppDriver, trail: Trail) -> None:
        self._context = context
        self._driver = driver
        self._trail = trail
        self._series: defaultdict[str, list[Check]] = defaultdict(list)
        """Each property's dead ends since its last verdict."""
        self._needed: defaultdict[str, int] = defaultdict(lambda: DEAD_ENDS)

    def checks(
        self,
        subject: Property,
        seed: int,
        random_for: Callable[[int], Random] = Random,
        *,
        slowly: bool = False,
    ) -> Iterator[Check]:
        """Check a property here, and again while in doubt. All but the last check are inconclusive.

        A violation is given as the check that first showed it, whose steps hold no repeat.
        If there is no way back from a dead end, its series goes on at the property's next check.
        """
        layout, doubted = self._driver.screen.layout, None
        series = self._series[subject.name]
        while True:
            is_slow = slowly or bool(series or doubted)
            check = self._check(subject, seed, random_for(seed), slowly=is_slow)
            if check.result.dead_end:
                series.append(check)
                if len(series) >= self._needed[subject.name]:
                    yield self.conclude(subject)
                    return
                yield check
                if not self._go_back(subject, layout):
                    return
                # What the last check typed may have been saved after all, and be refused as a duplicate.
                seed, doubted = seed + 1, None
            elif not is_slow and self._may_have_been_dropped(subject, check.result):
                # An item that it made is still there, and would pass for the new one if that had its name.
                seed, doubted = seed + any(mentioned(subject, RandomText)), check
                yield replace(check, result=CheckResult("inconclusive", MAYBE_DROPPED))
            else:
                self._learn(subject, check.result)
                yield doubted if doubted and check.result.verdict == "violated" else check
                return

    def conclude(self, subject: Property) -> Check:
        """End a property's series of dead ends, and return it as a violation."""
        first, *others = self._series.pop(subject.name)
        return replace(first, result=first.result.as_violation(1 + len(others)))

    def _check(self, subject: Property, seed: int, random: Random, *, slowly: bool) -> Check:
        before = self._trail.taken
        result = check_property(self._context, subject, self._driver, random, slowly=slowly)
        steps = tuple(self._trail.steps)
        return Check(result, seed, steps, len(steps) - (self._trail.taken - before))

    def _may_have_been_dropped(self, subject: Property, result: CheckResult) -> bool:
        is_in_doubt = result.verdict == "violated" and result.went_unanswered
        return is_in_doubt and applying(subject, self._driver.app)(self._driver.screen)

    def _learn(self, subject: Property, result: CheckResult) -> None:
        """End a series at a verdict. After a pass, dead ends are likelier to be bad luck."""
        if result.verdict == "inconclusive":
            return
        series = self._series.pop(subject.name, None)
        if result.verdict == "passed" and (series or self._needed[subject.name] == DEAD_ENDS):
            self._needed[subject.name] += DEAD_ENDS

    def _go_back(self, subject: Property, layout: str) -> bool:
        """Get from a dead end to where a property applies, and return whether that worked.

        Back comes before a restart, which may clear the cause.
        """
        driver, applies = self._driver, applying(subject, self._driver.app)
        step_replayer = StepReplayer(driver, self._context.rules.values, self._trail.graph)

        def is_ready(screen: Screen) -> bool:
            return applies(screen) and not analyse(screen).is_loading(driver.vocabulary)

        with suppress(ActionError, Forbidden):
            if driver.screen.package == driver.app:
                driver.do(BACK, "leave the dead end, to check again")
            if step_replayer.reach(is_ready, layout):
                return True
            driver.do(Restart(driver.app), "start over, to check again")
            return step_replayer.reach(applies, layout)
        return False
