"""How many of 20 imprecise properties are repaired, on the virtual phone."""

import argparse
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.events import Verdict
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.properties.execution.check import check, run_steps
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.refine.playback import Ending
from aurora_tui.refine.recordings import Recording
from aurora_tui.refine.refiner import RefinementInput, Repair, refine
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import FakeDriver, Simulated
from tests.virtual.apps.user import User

DATA = tomllib.loads((Path(__file__).parent / "data" / "imprecise.toml").read_text(encoding="utf-8"))
SHORT = ("any-note-keeps-photos", "count-is-read-too-late", "list-or-grid")
SECONDS_AN_ACTION = 1.0
REFINER_SEED, JUDGE_SEED = 1, 2

Situation = Sequence[str]


def fresh_driver(app: str, bugs: str) -> FakeDriver:
    """A driver of the simulator itself, without adb, since some 200 fresh starts are needed."""
    user = User(app, bugs)
    return FakeDriver(Simulated(user, reaction_seconds=SECONDS_AN_ACTION), user.app.package)


def follow(driver: FakeDriver, steps: Situation) -> None:
    """Set up a situation."""
    result = run_steps([parse_step(step) for step in steps], driver, Random(0), FormValues())
    if result.verdict != "passed":
        raise RuntimeError(f"A situation cannot be set up: {result.detail}")


@dataclass(frozen=True)
class Case:
    """One imprecise property of `imprecise.toml`, with the situations that it is checked in."""

    entry: dict[str, Any]

    @property
    def subject(self) -> Property:
        """The imprecise property."""
        return Property(
            name=self.entry["name"],
            title=self.entry["name"],
            precondition=Part(tuple(map(parse_condition, self.entry["when"]))),
            interaction=Part(tuple(map(parse_step, self.entry.get("do", ())))),
            postcondition=Part(tuple(map(parse_condition, self.entry["then"]))),
        )

    def reach(self, situation: Situation, bugs: str = "none") -> FakeDriver:
        """A fresh driver that has been brought into a situation."""
        app = self.entry["bug"].partition("-")[0]
        driver = fresh_driver(app, bugs)
        follow(driver, [*DATA["opening"][app], *situation])
        driver.history.clear()
        return driver

    def check(
        self, subject: Property, situation: Situation, seed: int, bugs: str = "none"
    ) -> tuple[Verdict | None, Recording]:
        """The verdict of a check in a situation, or None if it does not apply, and its recording."""
        driver = self.reach(situation, bugs)
        applies = subject.applies(driver.screen)
        verdict = (
            check(subject, driver, Random(seed), FormValues(), lambda _: False).verdict if applies else None
        )
        return verdict, Recording.of("; ".join(situation), driver.history, driver.screen)

    def recorded(self, situation: Situation, expected: Verdict) -> Recording:
        """The recording of the imprecise property's check, which must have the expected verdict."""
        verdict, recording = self.check(self.subject, situation, REFINER_SEED)
        if verdict != expected:
            raise RuntimeError(f"{self.entry['name']} should be {expected} after {situation}, not {verdict}")
        return recording

    def source(self) -> Recording | None:
        """The evidence that the property is said to be generated from, if any."""
        if not (evidence := self.entry.get("evidence")):
            return None
        driver = self.reach(evidence["from"])
        follow(driver, evidence["do"])
        return Recording.of("its evidence", driver.history, driver.screen)

    def refinement_input(self) -> RefinementInput:
        """The false alarm and the passing checks, as the refiner takes them."""
        passes = [self.recorded(situation, "passed") for situation in self.entry.get("passes", ())]
        return RefinementInput(
            self.subject, self.recorded(self.entry["alarm"], "violated"), passes, self.source()
        )

    def replay(
        self, subject: Property, _alarm: Recording, *, at_bug: bool = False
    ) -> tuple[Ending, Recording]:
        """Check a changed property in the alarm's situation, or in the seeded bug's."""
        situation, bugs = (
            (self.entry["to_bug"], self.entry["bug"]) if at_bug else (self.entry["alarm"], "none")
        )
        verdict, recording = self.check(subject, situation, REFINER_SEED, bugs)
        return verdict if verdict in ("passed", "violated") else "skipped", recording

    def offers_to_hide_its_bug(self, repaired: Property, vocabulary: Vocabulary) -> bool:
        """Whether a repair is offered when the tester mistakes the seeded bug for another false alarm."""
        situations = [*self.entry.get("passes", ()), self.entry["alarm"]]
        passes = [self.check(repaired, situation, REFINER_SEED)[1] for situation in situations]
        _, bug = self.check(repaired, self.entry["to_bug"], REFINER_SEED, self.entry["bug"])
        return bool(
            refine(
                RefinementInput(repaired, bug, passes), vocabulary, partial(self.replay, at_bug=True)
            ).repairs
        )

    def flaw(self, repair: Repair | None) -> str:
        """Why a repair fails new checks with other random values, or "" if it does not."""
        if repair is None:
            return "no change was proposed"
        subject, entry = repair.change.property, self.entry
        healthy = [*entry.get("passes", ()), entry["alarm"], *entry["unseen"], entry["to_bug"]]
        verdicts = [self.check(subject, situation, JUDGE_SEED)[0] for situation in healthy]
        if "violated" in verdicts:
            return f"it still fires after {healthy[verdicts.index('violated')]}"
        if "passed" not in verdicts:
            return "it never passes"
        caught = self.check(subject, entry["to_bug"], JUDGE_SEED, entry["bug"])[0] == "violated"
        return "" if caught else f"it misses {entry['bug']}"


def main() -> None:
    """Print each property's repair, and the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="one property for each part")
    parser.add_argument("--no-phone", action="store_true", help="refine on the recordings alone")
    arguments = parser.parse_args()
    cases = [Case(entry) for entry in DATA["case"] if entry["name"] in SHORT or not arguments.short]
    vocabulary, repaired, blamed = HeuristicsSource().current.full_vocabulary, Counter[str](), 0
    hidden = []
    for case in cases:
        refinement = refine(case.refinement_input(), vocabulary, None if arguments.no_phone else case.replay)
        best, part = next(iter(refinement.repairs), None), case.entry["part"]
        flaw = case.flaw(best)
        repaired[part] += not flaw
        blamed += best is not None and best.change.fault == part
        if best and not flaw and case.offers_to_hide_its_bug(best.change.property, vocabulary):
            hidden.append(case.entry["name"])
        remedy = f"{best.change.fault}: {best.change.remedy}" if best else ""
        print(f"{'FAILED' if flaw else 'ok':6} {case.entry['name']:32} {remedy} {flaw}".rstrip())
    totals = Counter(case.entry["part"] for case in cases)
    parts = ", ".join(f"{part} {repaired[part]}/{total}" for part, total in totals.items())
    print(f"{repaired.total()} of {len(cases)} repaired ({parts}); the right part was blamed in {blamed}")
    print(f"Real bugs that get a change when mistaken for false alarms: {len(hidden)}", *hidden, sep="\n  ")


if __name__ == "__main__":
    main()
