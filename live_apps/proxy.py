"""Serve a live app on loopback, with some of its faults switched on."""

import sys
import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from live_apps.app import LiveApp
from live_apps.backends import HOST, Files, Server
from live_apps.faults import Forward, Memory, Pairs, Request, Response
from live_apps.installation import LiveAppError, install

RESET = "/__live__/reset"
REWRITTEN = {"connection", "keep-alive", "transfer-encoding", "content-length", "accept-encoding"}
"""The headers that are not passed on.

They are about one connection, or about a body that a fault may change.
"""


class Proxy(ThreadingHTTPServer):
    """The loopback server before a live app, which passes each request through the faults that are on."""

    request_queue_size = 64

    def __init__(self, app: LiveApp, backend: Files | Server, faults: Collection[str], port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise LiveAppError(f"{app.title} cannot be served on port {port} ({error.strerror}).") from None
        self.faults = faults
        """The ids of the faults that are on. It may be changed at any time."""
        self.origin = f"http://{HOST}:{self.server_port}"
        self.url = self.origin + app.path
        self._app = app
        self._backend = backend
        self._memories: defaultdict[str, Memory] = defaultdict(dict)

    def answer(self, request: Request) -> Response:
        """The app's response to a request, as the faults change it. A POST to `RESET` resets the app."""
        if (request.method, request.path) == ("POST", RESET):
            self._backend.reset()
            self._memories.clear()
            return Response([], b"")
        forward: Forward = self._backend.answer
        for name in sorted(self.faults):
            forward = partial(self._through, name, forward)
        return forward(request)

    def handle_error(self, request: object, client_address: object) -> None:
        """Report any error but a broken connection.

        A browser hangs up whenever it leaves a page, and so does a server that is being reset.
        """
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def _through(self, fault: str, forward: Forward, request: Request) -> Response:
        return self._app.faults[fault](request, forward, self._memories[fault])


class _Handler(BaseHTTPRequestHandler):
    server: Proxy
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _relay(self) -> None:
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        response = self.server.answer(
            Request(_passed_on(self.headers.items()), body, self.command, path, query)
        )
        self.send_response_only(response.status)
        for name, value in [*_passed_on(response.headers), ("Content-Length", str(len(response.body)))]:
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)

    do_GET = do_HEAD = do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = _relay  # noqa: N815


def _passed_on(headers: Pairs) -> Pairs:
    return [(name, value) for name, value in headers if name.lower() not in REWRITTEN]


def choose_faults(app: LiveApp, choice: str) -> list[str]:
    """The ids meant by `all`, `none` or `ID,...`."""
    chosen = {"all": list(app.faults), "none": []}.get(choice, choice.split(","))
    if unknown := set(chosen) - app.faults.keys():
        raise LiveAppError(f"{app.title} has no fault {min(unknown)}; it has {', '.join(app.faults)}.")
    return chosen


@contextmanager
def serve(app: LiveApp, faults: Collection[str] = (), port: int = 0) -> Iterator[Proxy]:
    """Install the app if need be, and serve it on any free port unless one is given."""
    backend = (Files if app.files else Server)(app, install(app))
    with closing(backend), Proxy(app, backend, faults, port) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
