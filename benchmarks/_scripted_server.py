"""An OpenAI-compatible server on this computer, whose answers come from a script."""

import base64
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass(frozen=True)
class Call:
    """One request to the server."""

    headers: dict[str, str]
    body: dict[str, Any]

    @property
    def parts(self) -> list[dict[str, Any]]:
        """The parts of every message, in order."""
        parts: list[dict[str, Any]] = []
        for message in self.body["messages"]:
            content = message["content"]
            parts += [{"type": "text", "text": content}] if isinstance(content, str) else content
        return parts

    @property
    def texts(self) -> list[str]:
        """The texts among the parts."""
        return [part["text"] for part in self.parts if part["type"] == "text"]

    @property
    def pictures(self) -> list[bytes]:
        """The pictures among the parts, decoded."""
        urls = (part["image_url"]["url"] for part in self.parts if part["type"] == "image_url")
        return [base64.b64decode(url.partition(",")[2]) for url in urls]

    @property
    def facts(self) -> Any:
        """The JSON data that the question is about."""
        return json.loads(self.texts[1])

    @property
    def is_repair(self) -> bool:
        """Whether the call asks for an earlier answer to be mended."""
        return any(message["role"] == "assistant" for message in self.body["messages"])


@dataclass(frozen=True)
class Response:
    """One answer of the server."""

    body: object
    """The content, which is sent as JSON, or as it is if it is bytes."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


Script = Callable[[Call], Response | None]
"""A function that answers calls. None leaves the caller waiting for as long as the server lives."""


def completion(answer: object, usage: tuple[int, int] | None = (100, 10), finish: str = "stop") -> Response:
    """A chat completion that holds an answer, and says how many tokens it took."""
    text = answer if isinstance(answer, str) else json.dumps(answer)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Response({"object": "chat.completion", "choices": [choice], "usage": counts})


@contextmanager
def serve(script: Script) -> Iterator[str]:
    """Serve a script for the length of a block, and yield the endpoint."""
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            response = script(Call({name.lower(): value for name, value in self.headers.items()}, body))
            if response is None:
                closing.wait()
                return
            content = (
                response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
            )
            headers = {"Content-Type": "application/json", "Content-Length": str(len(content))}
            with suppress(ConnectionError):
                self.send_response(response.status)
                for name, value in (headers | response.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            """Keep quiet."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            closing.set()
            server.shutdown()
