"""Have the run's thread do a job on the phone, and await what comes of it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.driver import AppDriver
from aurora_tui.errors import InputError, ModelError, RunError
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.tui.steering import UNDER_WAY, Steering

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext

Result = TypeVar("Result")

POLL_SECONDS = 0.2
NO_RUN = "This needs the phone, and no run is under way."


class JobRunner:
    """The desk's way to have work done on the phone."""

    def __init__(self, steering: Steering, llm: Endpoint | None) -> None:
        self.steering = steering
        self.llm = llm
        """The language model for what the tester describes or demonstrates."""

    @property
    def has_phone(self) -> bool:
        """Whether a run is under way."""
        return self.steering.state in UNDER_WAY

    async def run(self, title: str, job: Callable[[RunContext, AppDriver], Result]) -> Result:
        """Do a job on the run's thread, and return its result.

        The run is paused first, and stays so, to show where the job ended.
        """
        if not self.has_phone:
            raise RunError(NO_RUN)
        future = Future[Result]()

        def work(context: RunContext) -> None:
            # Any other failure ends the run, as it would anywhere.
            try:
                future.set_result(job(context, context.driver("tester")))
            except (InputError, ModelError) as error:
                future.set_exception(error)

        self.steering.pause()
        self.steering.controls.submit(work)
        with self.steering.doing_job(title):
            while not future.done():
                if not self.has_phone:
                    raise RunError("The run ended before that was done.")
                await asyncio.sleep(POLL_SECONDS)
        return future.result()
