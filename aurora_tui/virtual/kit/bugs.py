"""Defects that an app has on purpose, and the choice of which are switched on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from aurora_tui.errors import InputError

ALL, NONE = "all", "none"
BUG_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Bug:
    """A defect that is seeded in an app, and that `--bugs` switches on by its id."""

    id: str
    summary: str
    kind: Literal["functional", "crash"] = "functional"

    def __post_init__(self) -> None:
        if not BUG_ID.fullmatch(self.id) or self.id in (ALL, NONE):
            raise ValueError(f"{self.id!r} is not a bug id such as 'cart-total-stale'")


def choose_bugs(known: Iterable[Bug], choice: str) -> frozenset[Bug]:
    """The bugs that `choice` names: `all`, `none`, or ids with commas between them."""
    bugs = list(known)
    ids = [bug.id for bug in bugs]
    wanted = choice.lower().replace(",", " ").split() or [choice]
    if unknown := [name for name in wanted if name not in (ALL, NONE, *ids)]:
        advice = f"give all, none, or any of {', '.join(ids)}" if ids else "the app has none"
        raise InputError(f"There is no seeded bug named {unknown[0]!r}: {advice}.")
    if NONE in wanted and set(wanted) != {NONE}:
        raise InputError("Seeded bugs cannot be both none and some.")
    return frozenset(bug for bug in bugs if ALL in wanted or bug.id in wanted)


def version_with(seeded: Iterable[Bug], chosen: frozenset[Bug]) -> str:
    """The version name of an app that has only the chosen ones of its seeded bugs. Each choice is a build."""
    fixed = [str(number) for number, bug in enumerate(seeded, 1) if bug not in chosen]
    return f"1.0-fix{'.'.join(fixed)}" if fixed else "1.0"
