"""Have the run's thread do a job on the phone, and await what comes of it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.driver import AppDriver
from aurora_tui.errors import InputError, ModelError, RunError
from aurora_tui.tui.session import Session
from aurora_tui.tui.steering import UNDER_WAY, Steering

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext

Result = TypeVar("Result")

POLL_SECONDS = 0.2
NO_RUN = "This needs the phone, and no run is under way."


class JobRunner:
    def __init__(self, steering: Steering, session: Session | None) -> None:
        self.steering = steering
        self._session = session

    @property
    def has_phone(self) -> bool:
        return self.steering.state in UNDER_WAY

    @property
    def context(self) -> RunContext | None:
        return self._session.context if self._session else None

    async def run(self, doing: str, job: Callable[[RunContext, AppDriver], Result]) -> Result:
        """The run is paused first, and stays so, for the tester to see where the job ended."""
        context, future = self.context, Future[Result]()
        if context is None or not self.has_phone:
            raise RunError(NO_RUN)

        def errand(driver: AppDriver) -> None:
            from aurora_tui.generate.requests import Guarded

            # Any other failure ends the run, as it would anywhere.
            try:
                future.set_result(job(context, Guarded(driver, context.dispatcher.guard)))
            except (InputError, ModelError) as error:
                future.set_exception(error)

        self.steering.pause()
        self.steering.controls.lend(errand)
        with self.steering.on_errand(doing):
            while not future.done():
                if not self.has_phone:
                    raise RunError("The run ended before that was done.")
                await asyncio.sleep(POLL_SECONDS)
        return future.result()
