"""A change to one part of a property."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.steps import Step

Fault = Literal["precondition", "interaction", "postcondition"]


@dataclass(frozen=True)
class Change:
    fault: Fault
    finding: str
    """How the false alarm differs from what the property meant, as a sentence."""
    remedy: str
    """What is changed, as a sentence."""
    property: Property
    unrecorded: bool = False
    """No recording can show its effect, as that of waiting longer."""

    def worded(self) -> Property:
        """The changed property, whose plain words tell of the change too."""
        part: Part[object] = getattr(self.property, self.fault)
        if not part.says:
            return self.property
        says = replace(part, says=f"{part.says.rstrip()} {self.remedy}")
        return replace(self.property, **{self.fault: says})  # type: ignore[arg-type]


def spliced(subject: Property, start: int, stop: int, steps: Sequence[Step]) -> Property:
    """With `steps` in the place of a stretch of its interaction."""
    lines = subject.interaction.lines
    return replace(
        subject, interaction=replace(subject.interaction, lines=(*lines[:start], *steps, *lines[stop:]))
    )
