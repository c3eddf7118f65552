"""Listen to one page: turn what it does into requests to the phone, and keep it to the allowed origins."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol
from urllib.parse import urljoin, urlsplit

import msgspec
from playwright.async_api import CDPSession, Dialog, Error, FileChooser, Page
from playwright.async_api import Request as HttpRequest

from aurora_tui.virtual.browser import requests
from aurora_tui.virtual.browser.layout import Json
from aurora_tui.virtual.browser.requests import Answer, Link, LogLine, Request, Subject
from aurora_tui.virtual.browser.site import Origin, Site

DOCUMENTS = [{"resourceType": "Document", "requestStage": stage} for stage in ("Request", "Response")]
SCRIPTS_REQUESTS = [{"resourceType": kind} for kind in ("XHR", "Fetch")]
"""Watched only because a server may answer one by asking for a password."""
NO_CONTENT = 204
SERVER_ERROR = 500
PARSING_SECONDS = 2
"""How long a page may be parsed before it is shown as far as it has got."""
SYMPTOMS = {
    "script": ("is not defined", "dynamically imported module"),
    "fetch": ("Failed to fetch",),
    "xhr": ("Network Error", "NetworkError"),
}
"""The words of the script errors that a failed request causes, by the kind of request."""


class BrowserOwner(Protocol):
    """The owner of the browser, to which a page reports its trouble."""

    site: Site

    def refused(self, origin: Origin) -> None:
        """Note that a page was kept from loading something from an origin that is not allowed."""

    def excused(self, error: str) -> None:
        """Note an uncaught error that is no bug, since a failed request caused it."""

    def request_failed(self) -> None:
        """Note that a request to the app's own server failed, so that the server may have gone."""

    def page_shown(self) -> None:
        """Note that a page of the site has loaded."""

    def first_page_failed(self, cause: str) -> None:
        """Note that a tab could not open the site's first page."""

    def crashed(self) -> None:
        """Note that the browser or one of its pages has crashed."""


class PageWatch:
    """The listener to one page's events.

    It runs on the browser's event loop, and other threads may read its flags.
    """

    def __init__(self, owner: BrowserOwner, post: Callable[[Request], None]) -> None:
        self.loading = True
        """Whether the next document is on its way."""
        self.loads = 0
        self.asking = False
        """Whether the page's script is stopped at a dialog."""
        self.unblocked_at = 0.0
        """When it last ceased to be loading or asking."""
        self._owner = owner
        self._post = post
        self._main_frame = ""
        self._is_first_page = True
        self._failed_kinds: set[str] = set()
        self._awaited: set[asyncio.Queue[Answer]] = set()

    async def attach(self, page: Page, session: CDPSession) -> None:
        """Subscribe to the events of a page and of its DevTools session."""
        self._session = session
        self._main_frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        page.on("close", lambda _: self._drop_questions())
        page.on("crash", lambda _: self._owner.crashed())
        page.on("dialog", self._show_message)
        page.on("download", lambda _: self._note_download())
        page.on("filechooser", self._choose_file)
        page.on("popup", self._close_popup)
        page.on("requestfailed", self._note_failure)
        session.on("Fetch.authRequired", self._decline_to_log_in)
        session.on("Fetch.requestPaused", self._filter_request)
        session.on("Page.frameStartedLoading", self._note_start)
        session.on("Page.frameNavigated", self._note_document)
        session.on("Page.frameStoppedLoading", lambda event: self._note_end(event["frameId"], self.loads))
        session.on("Page.domContentEventFired", lambda _: self._note_end(self._main_frame, self.loads))
        session.on("Runtime.exceptionThrown", self._log_exception)
        await asyncio.gather(
            page.expose_function("__auroraAsk", self._serve_script),
            session.send("Page.enable"),
            session.send("Runtime.enable"),
            session.send(
                "Fetch.enable", {"patterns": DOCUMENTS + SCRIPTS_REQUESTS, "handleAuthRequests": True}
            ),
        )

    async def _ask(self, subject: Subject) -> Answer:
        loop = asyncio.get_running_loop()
        answers: asyncio.Queue[Answer] = asyncio.Queue()
        self._post(Request(subject, lambda answer: loop.call_soon_threadsafe(answers.put_nowait, answer)))
        self._awaited.add(answers)
        try:
            return await answers.get()
        finally:
            self._awaited.remove(answers)

    def _drop_questions(self) -> None:
        for answers in self._awaited:
            answers.put_nowait(None)

    async def _serve_script(self, message: object) -> Answer:
        return await self._ask(msgspec.convert(message, requests.Options | requests.Picker | Link))

    async def _show_message(self, dialog: Dialog) -> None:
        self.asking = True
        answer = await self._ask(requests.Message(dialog.type, dialog.message, dialog.default_value))
        self.asking, self.unblocked_at = False, time.monotonic()
        with suppress(Error):
            await (dialog.accept(answer) if isinstance(answer, str) else dialog.dismiss())

    async def _choose_file(self, chooser: FileChooser) -> None:
        if isinstance(picture := await self._ask(requests.FileChooser()), bytes):
            with suppress(Error):
                await chooser.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": picture})

    async def _close_popup(self, popup: Page) -> None:
        with suppress(Error):
            await popup.close()

    async def _decline_to_log_in(self, asked: Json) -> None:
        """Cancel a server's request for a password, as a WebView does. Chromium's own dialog would block."""
        answer = {"requestId": asked["requestId"], "authChallengeResponse": {"response": "CancelAuth"}}
        with suppress(Error):
            await self._session.send("Fetch.continueWithAuth", answer)

    async def _filter_request(self, paused: Json) -> None:
        """See each document's request and each redirect, and hand those that leave to another app."""
        url, status = paused["request"]["url"], paused.get("responseStatusCode", 0)
        headers = {header["name"].lower(): header["value"] for header in paused.get("responseHeaders", ())}
        onward = urljoin(url, headers.get("location", "")) if status // 100 == 3 else url
        is_document = paused["resourceType"] == "Document"
        is_page = is_document and paused["frameId"] == self._main_frame
        leaves = not self._owner.site.admits(onward) and (is_page or (is_document and not Origin.of(onward)))
        if is_page and status and not leaves:
            # Forget the old page's failures now: the new one's requests may fail before it is announced.
            self._failed_kinds.clear()
        if is_page and leaves:
            self._leave_for(onward)
        elif is_page and status >= SERVER_ERROR:
            told = f"{status} {paused['request']['method']} {urlsplit(url).path}"
            self._post(Request(LogLine("E", "WebViewClient", f"onReceivedHttpError: {told}")))
        # The page stays as it is when a request gets no content.
        order = (
            ("Fetch.fulfillRequest", {"responseCode": NO_CONTENT})
            if leaves
            else ("Fetch.continueRequest", {})
        )
        with suppress(Error):
            await self._session.send(order[0], {"requestId": paused["requestId"], **order[1]})

    def _leave_for(self, url: str) -> None:
        if self._is_first_page:
            where = Origin.of(url) or "another app"
            self._owner.first_page_failed(f"it redirects to {where}; add that with --allow-origin")
        self._post(Request(Link(url)))

    def _note_download(self) -> None:
        if self._is_first_page:
            self._owner.first_page_failed("it is a file to download, and no page")

    def _note_failure(self, request: HttpRequest) -> None:
        origin = Origin.of(request.url)
        is_page = request.is_navigation_request() and request.frame.parent_frame is None
        if origin is None or request.failure == "net::ERR_ABORTED":
            return
        if origin not in self._owner.site.allowed:
            self._failed_kinds.add(request.resource_type)
            self._owner.refused(origin)
        elif is_page and self._is_first_page:
            self._owner.first_page_failed(str(request.failure))
        elif origin == self._owner.site.origin:
            self._failed_kinds.add(request.resource_type)
            self._owner.request_failed()

    def _note_start(self, event: Json) -> None:
        if event["frameId"] == self._main_frame:
            self.loading = True
            self.loads += 1

    def _note_document(self, event: Json) -> None:
        frame = event["frame"]
        if frame["id"] == self._main_frame:
            if "unreachableUrl" not in frame:
                self._is_first_page = False
                self._owner.page_shown()
            asyncio.get_running_loop().call_later(PARSING_SECONDS, self._note_end, frame["id"], self.loads)

    def _note_end(self, frame: str, load: int) -> None:
        if (frame, load) == (self._main_frame, self.loads):
            self.loading, self.unblocked_at = False, time.monotonic()

    async def _log_exception(self, event: Json) -> None:
        details = event["exceptionDetails"]
        thrown = details.get("exception", {})
        said = str(thrown.get("description", thrown.get("value", ""))).partition("\n    at ")[0]
        message, line = f"{details['text']} {said}".strip(), details["lineNumber"] + 1
        source = details.get("url", "").partition("?")[0]
        if await self._is_caused_by_failed_request(message):
            self._owner.excused(message)
        else:
            told = f'[INFO:CONSOLE({line})] "{message}", source: {source} ({line})'
            self._post(Request(LogLine("I", "chromium", told)))

    async def _is_caused_by_failed_request(self, message: str) -> bool:
        """Whether an error comes of a request that the fence refused, or that found no server."""
        kinds = {kind for kind, signs in SYMPTOMS.items() if any(sign in message for sign in signs)}
        if kinds and not kinds & self._failed_kinds:
            # News of the request comes by another channel, and may be a moment behind.
            await asyncio.sleep(0.1)
        return bool(kinds & self._failed_kinds)
