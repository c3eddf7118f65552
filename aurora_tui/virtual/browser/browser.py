"""Keep one Chromium running on a thread of its own, and recover when it crashes or the server goes away."""

import asyncio
import socket
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from playwright.async_api import Browser as Process
from playwright.async_api import BrowserContext, Error, Playwright, async_playwright

from aurora_tui.errors import RunError
from aurora_tui.screen import Size
from aurora_tui.text import counted
from aurora_tui.virtual.browser import chromium
from aurora_tui.virtual.browser.site import LEFT_OUT, PARAMETERS, Origin, Site
from aurora_tui.virtual.browser.tab import Tab

T = TypeVar("T")

USER_AGENT = (
    "Mozilla/5.0 (Linux; Android 14; K; wv) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Version/4.0 Chrome/{version} Mobile Safari/537.36"
)
CALL_SECONDS = 60
CLOSE_SECONDS = 10
PING_SECONDS = 0.5
SERVER_PATIENCE_SECONDS = 30
MOST_CRASHES = 10
MOST_NOTICES = 40


class Browser:
    """The Chromium that shows one site. Its profile is in memory, and is lost when it ends."""

    def __init__(self, site: Site, program: str, slowdown: float) -> None:
        self.site = site
        self.on_outage: Callable[[], None] = lambda: None
        """Called, on any thread, when no page can be shown until `recover` has succeeded."""
        self._program = program
        self._slowdown = slowdown
        self._playwright: Playwright | None = None
        self._process: Process | None = None
        self._context: BrowserContext | None = None
        self._notices: list[str] = []
        self._told: set[str] = set()
        self._crashes = 0
        self._has_crashed = False
        self._has_shown_a_page = False
        self._server_gone_at: float | None = None
        self._failure = ""
        # Refused traffic goes to this port. It is bound but never listened on, so no program can take it.
        self._closed_port = socket.socket()
        self._closed_port.bind(("127.0.0.1", 0))
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="browser", daemon=True)
        self._thread.start()

    def start(self) -> None:
        """Launch Chromium, or raise `RunError`."""
        try:
            self._call(self._launch())
        except (Error, TimeoutError) as error:
            cause = str(error).partition("\n")[0].removeprefix("BrowserType.launch: ") or "it did not answer"
            raise RunError(f"The browser {self._program} did not start ({cause}).") from None

    def close(self) -> None:
        """End Chromium and its thread."""
        self.on_outage = lambda: None
        self._call(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._closed_port.close()

    def open_tab(self, url: str, size: Size, turned: bool) -> Tab | None:
        """A tab that is loading an address; None during an outage."""
        tab = Tab(self._loop, self)
        try:
            self._call(self._open(tab, url, size, turned))
        except (Error, TimeoutError):
            self.crashed()
            return None
        return tab

    def forget_data(self) -> None:
        """Drop the site's cookies and storage, as clearing an app's data does."""
        context, self._context = self._context, None
        if context:
            with suppress(Error, TimeoutError):
                self._call(context.close())

    def notices(self) -> list[str]:
        """The messages for the tester that have gathered since the last call."""
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    def recover(self) -> bool:
        """Try once to end an outage, and say whether it is over. Raises `RunError` once it cannot end."""
        if self._failure:
            raise RunError(self._failure)
        if self._has_crashed:
            self._restart()
        if self._server_gone_at is not None:
            away = time.monotonic() - self._server_gone_at
            if not self.site.origin.answers():
                if away < SERVER_PATIENCE_SECONDS:
                    return False
                raise RunError(f"The server at {self.site.origin} stopped answering (waited {away:.0f} s).")
            self._server_gone_at = None
            self._notices.append(f"The server at {self.site.origin} was away for {away:.0f} s.")
        return True

    def refused(self, origin: Origin) -> None:
        self._tell_once(
            f"The page asked for {origin}, which is fenced off. To allow it: --allow-origin {origin}"
        )

    def excused(self, error: str) -> None:
        said = PARAMETERS.sub(LEFT_OUT, error.partition("\n")[0])
        self._tell_once(
            f"This is not counted as a bug, since the page could not load all that it needs: {said}"
        )

    def request_failed(self) -> None:
        self._loop.run_in_executor(None, self._probe_server)

    def page_shown(self) -> None:
        self._has_shown_a_page = True

    def first_page_failed(self, cause: str) -> None:
        if self._has_shown_a_page:
            self.request_failed()
            return
        self._failure = self._failure or f"{self.site.public_url} cannot be opened: {cause}."
        self.on_outage()

    def crashed(self) -> None:
        self._has_crashed = True
        self.on_outage()

    def _tell_once(self, notice: str) -> None:
        if notice not in self._told and len(self._told) < MOST_NOTICES:
            self._told.add(notice)
            self._notices.append(notice)

    def _probe_server(self) -> None:
        if self._server_gone_at is None and not self.site.origin.answers():
            self._server_gone_at = time.monotonic()
            self.on_outage()

    def _restart(self) -> None:
        self._crashes += 1
        if self._crashes > MOST_CRASHES:
            raise RunError(f"The browser crashed {self._crashes} times; is this computer short of memory?")
        self._call(self._shut_down())
        self.start()
        self._has_crashed = False
        self._notices.append(f"The browser has crashed {counted(self._crashes, 'time')}, and was restarted.")

    def _call(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, CALL_SECONDS), self._loop).result()

    async def _launch(self) -> None:
        self._playwright = await async_playwright().start()
        self._process = await self._playwright.chromium.launch(
            executable_path=self._program,
            args=chromium.flags(self.site, self._closed_port.getsockname()[1]),
            # Containers often forbid the sandbox, and a page on this computer is the tester's own.
            chromium_sandbox=chromium.can_use_sandbox() and not self.site.origin.on_loopback,
            # The run gets Ctrl-C too, and closes the browser when it has wound up.
            handle_sigint=False,
        )
        self._pinging = asyncio.create_task(self._ping_until_dead(self._process))

    async def _ping_until_dead(self, process: Process) -> None:
        """Ping the browser until it fails to answer, and then report a crash.

        No event tells of a browser that hangs, or of the death of Playwright's own driver.
        """
        with suppress(Exception):
            session = await process.new_browser_cdp_session()
            while True:
                await asyncio.wait_for(session.send("Browser.getVersion"), CALL_SECONDS)
                await asyncio.sleep(PING_SECONDS)
        if process is self._process:
            self.crashed()

    async def _open(self, tab: Tab, url: str, size: Size, turned: bool) -> None:
        assert self._process is not None
        self._context = self._context or await self._process.new_context(
            no_viewport=True,
            user_agent=USER_AGENT.format(version=self._process.version),
            locale="en-US",
            accept_downloads=False,
        )
        await tab.open(self._context, url, size, turned, self._slowdown)

    async def _shut_down(self) -> None:
        playwright, process = self._playwright, self._process
        self._playwright = self._process = self._context = None
        # Playwright raises a bare Exception once its driver has died.
        with suppress(Exception):
            if process:
                await asyncio.wait_for(process.close(), CLOSE_SECONDS)
        with suppress(Exception):
            if playwright:
                await asyncio.wait_for(playwright.stop(), CLOSE_SECONDS)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
