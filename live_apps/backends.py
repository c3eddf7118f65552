"""What answers behind the proxy: an app's own server, or its files."""

import http.client
import mimetypes
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from live_apps.app import LiveApp
from live_apps.faults import Request, Response
from live_apps.installation import Installation, LiveAppError

HOST = "127.0.0.1"
START_SECONDS = 120
ANSWER_SECONDS = 60


class Files:
    """The back end of an app that runs in the browser alone: a folder of static files."""

    def __init__(self, app: LiveApp, installation: Installation) -> None:
        self._root = (installation.folder / app.files).resolve()
        self._headers = list(app.headers.items())

    def answer(self, request: Request) -> Response:
        """The file that a request asks for.

        A path with no suffix is one of the app's routes, and gets `index.html`.
        """
        file = (self._root / unquote(request.path).lstrip("/")).resolve()
        if not file.suffix or file.is_dir():
            file = self._root / "index.html"
        if not (file.is_relative_to(self._root) and file.is_file()):
            return Response([], b"", 404)
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return Response([("Content-Type", kind), *self._headers], file.read_bytes())

    def reset(self) -> None:
        """Do nothing, since the app's data is all in the browser."""

    def close(self) -> None:
        """Do nothing, since no process runs."""


class Server:
    """An app's server, on a free port, with a temporary copy of its first data."""

    def __init__(self, app: LiveApp, installation: Installation) -> None:
        self._app = app
        self._installation = installation
        self._scratch = TemporaryDirectory(prefix=f"{app.name}-")
        self._data = Path(self._scratch.name) / "data"
        self._start()

    def answer(self, request: Request) -> Response:
        """The server's response to a request."""
        target = f"{request.path}?{request.query}" if request.query else request.path
        with closing(http.client.HTTPConnection(HOST, self._port, ANSWER_SECONDS)) as connection:
            connection.request(request.method, target, request.body or None, dict(request.headers))
            reply = connection.getresponse()
            return Response(reply.getheaders(), reply.read(), reply.status)

    def reset(self) -> None:
        """Put the first data back: in place for an app with a `database`, and otherwise by a restart."""
        if not self._app.database:
            self._stop()
            self._start()
            return
        with (
            closing(sqlite3.connect(self._installation.first_data / self._app.database)) as first,
            closing(sqlite3.connect(self._data / self._app.database)) as live,
        ):
            first.backup(live)

    def close(self) -> None:
        """Stop the server, and delete its data."""
        self._stop()
        self._scratch.cleanup()

    def _start(self) -> None:
        shutil.rmtree(self._data, ignore_errors=True)
        shutil.copytree(self._installation.first_data, self._data)
        with socket.create_server((HOST, 0)) as probe:
            self._port: int = probe.getsockname()[1]
        output = Path(self._scratch.name) / "output.txt"
        with output.open("wb") as sink:
            self._process = subprocess.Popen(
                self._installation.command(self._app.serve, self._data, self._port),
                cwd=self._installation.folder,
                env=self._installation.environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
            )
        deadline = time.monotonic() + START_SECONDS
        while not self._listens():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._stop()
                said = output.read_text("utf-8", "replace")[-2000:]
                raise LiveAppError(f"{self._app.title} did not start:\n{said}")
            time.sleep(0.1)

    def _listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self._port)) == 0

    def _stop(self) -> None:
        self._process.kill()
        self._process.wait()
