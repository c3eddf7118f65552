"""A change to one part of a property, and the comparison of checks that it is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import analyse
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.steps import Step
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.refine.playback import Playback

Fault = Literal["precondition", "interaction", "postcondition"]


@dataclass(frozen=True)
class Change:
    """A changed property, with the part that was at fault and the reason."""

    fault: Fault
    finding: str
    """How the false alarm differs from what the property meant, as a sentence."""
    remedy: str
    """What is changed, as a sentence."""
    property: Property
    unrecorded: bool = False
    """Whether no recording can show its effect, as with waiting longer."""

    def worded(self) -> Property:
        """The changed property, whose plain words tell of the change too."""
        part: Part[object] = getattr(self.property, self.fault)
        if not part.says:
            return self.property
        says = replace(part, says=f"{part.says.rstrip()} {self.remedy}")
        return replace(self.property, **{self.fault: says})  # type: ignore[arg-type]


def spliced(subject: Property, start: int, stop: int, steps: Sequence[Step]) -> Property:
    """A property with `steps` in place of the lines of its interaction from `start` up to `stop`."""
    lines = subject.interaction.lines
    return replace(
        subject, interaction=replace(subject.interaction, lines=(*lines[:start], *steps, *lines[stop:]))
    )


@dataclass(frozen=True)
class Comparison:
    """A property's false alarm beside its passing checks."""

    subject: Property
    alarm: Playback
    passes: Sequence[Playback]

    @property
    def stage(self) -> int:
        """The line of the interaction at which the alarm fell; one past the last for the postcondition."""
        return len(self.alarm.screens) - 1

    @cached_property
    def starts_elsewhere(self) -> bool:
        """Whether there are passing checks, and the alarm starts on a page where none of them does."""
        return bool(self.passes) and not any(same_page(self.alarm.start, each.start) for each in self.passes)

    @cached_property
    def ends_elsewhere(self) -> bool:
        """Whether the alarm ends on a page where no passing check does."""
        return not any(same_page(self.alarm.end, each.screens[self.stage]) for each in self.passes)

    @property
    def ends_halfway(self) -> bool:
        """Whether the alarm ends in a dialog or a menu where no passing check does."""
        return self.ends_elsewhere and analyse(self.alarm.end).structure.is_overlay


def remembers(line: Condition) -> bool:
    """Whether a condition uses the check's own data, such as a remembered name."""
    try:
        Scope(precondition=True).condition(line)
    except LineError:
        return True
    return False
