"""Run one property on a run's phone, knowing what may get in its way."""

from random import Random

from aurora_tui.device.hands import Hands
from aurora_tui.navigate.finding.topics import is_advert
from aurora_tui.navigate.finding.view import view_of
from aurora_tui.properties.bugs.roadmap import Goal
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.mentions import speaks_of
from aurora_tui.properties.running.check import Result, check
from aurora_tui.runs.bench import Bench
from aurora_tui.screen import Screen

INTRUDERS = ("ad", "popup")


def applying(subject: Property, app: str) -> Goal:
    """One that names no app would also apply to the launcher, or to a picker."""
    return lambda screen: screen.package == app and subject.applies(screen)


def judge(bench: Bench, subject: Property, hands: Hands, random: Random) -> Result:
    home = hands.screen.layout
    mishaps = bench.monitor.failures, bench.driver.sight.gaps

    def interrupted(screen: Screen) -> bool:
        bench.monitor.poll()
        if (bench.monitor.failures, bench.driver.sight.gaps) != mishaps or screen.package not in (
            hands.app,
            "",
        ):
            return True
        if screen.layout == home or speaks_of(subject, screen):
            return False
        view, ranking = view_of(screen), bench.driver.sight.ranking()
        return (
            view.is_dialog
            or is_advert(view, bench.rules.heuristics.current.vocabulary)
            or (ranking.best.motif in INTRUDERS and not ranking.unsure)
        )

    return check(subject, hands, random, bench.rules.values, interrupted)


def in_words(subject: Property, result: Result) -> tuple[str, str]:
    """What was expected and what happened, as sentences."""
    says = subject.postcondition.says.strip()
    stop = "." if says[-1:].isalnum() else ""
    expected = f"{says}{stop} Here: {result.expected}." if says else _sentence(result.expected)
    return expected, _sentence(result.actual)


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
