"""A false alarm beside the checks in which the property did what it meant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from aurora_tui.generate.anatomy import Anatomy, steady
from aurora_tui.generate.refinement.playback import Playback
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen import Screen


@dataclass(frozen=True)
class Comparison:
    subject: Property
    alarm: Playback
    passes: Sequence[Playback]

    @property
    def stage(self) -> int:
        """The line of the interaction at which the alarm fell; one past the last for the postcondition."""
        return len(self.alarm.screens) - 1

    @cached_property
    def starts_elsewhere(self) -> bool:
        return bool(self.passes) and not any(same_page(self.alarm.start, each.start) for each in self.passes)

    @cached_property
    def ends_elsewhere(self) -> bool:
        return not any(same_page(self.alarm.end, each.screens[self.stage]) for each in self.passes)

    @property
    def ends_halfway(self) -> bool:
        """In a dialog or a menu, where no passing check ends."""
        return self.ends_elsewhere and Anatomy(self.alarm.end).is_overlay


def same_page(one: Screen, other: Screen) -> bool:
    return _page(one) == _page(other)


def remembers(line: Condition) -> bool:
    """Whether it speaks of the check's own data."""
    try:
        Scope(precondition=True).condition(line)
    except LineError:
        return True
    return False


def _page(screen: Screen) -> tuple[str, bool, str]:
    anatomy = Anatomy(screen)
    return screen.activity, anatomy.is_overlay, steady(anatomy.title.text) if anatomy.title else ""
