"""Accept and reject properties in the order of the tester's keys, and take that back."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from aurora_tui.errors import AuroraError

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import PropertyStatus

    Statuses = Mapping[Path, PropertyStatus]


class Decisions:
    """The writer of properties' statuses, which remembers what each decision replaced."""

    def __init__(self) -> None:
        self._replaced: list[Statuses] = []
        self._in_turn = asyncio.Lock()

    @property
    def can_undo(self) -> bool:
        """Whether a decision is made, or on its way."""
        return bool(self._replaced) or self._in_turn.locked()

    async def decide(self, statuses: Statuses) -> tuple[Statuses, list[AuroraError]]:
        """Write some statuses. Returns those that they replaced, and an error for each file that refused."""
        async with self._in_turn:
            replaced, errors = await asyncio.to_thread(_write, statuses)
            if replaced:
                self._replaced.append(replaced)
            return replaced, errors

    async def undo(self) -> tuple[Statuses, list[AuroraError]]:
        """Take back the latest decision, and return as `decide` does."""
        async with self._in_turn:
            return await asyncio.to_thread(_write, self._replaced.pop() if self._replaced else {})


def _write(statuses: Statuses) -> tuple[Statuses, list[AuroraError]]:
    from aurora_tui.properties.language.loading import set_status

    replaced, errors = {}, []
    for path, status in statuses.items():
        try:
            if (before := set_status(path, status)) != status:
                replaced[path] = before
        except AuroraError as error:
            errors.append(error)
    return replaced, errors
