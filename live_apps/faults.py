"""Faults for live apps: functions between the browser and an app that change requests or responses."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

Pairs = list[tuple[str, str]]

HEAD = re.compile(r"<head\b[^>]*>", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    """The headers and body of an HTTP request or response."""

    headers: Pairs
    body: bytes

    def header(self, name: str) -> str:
        """The value of a header, named in any case; empty if it is absent."""
        return next((value for key, value in self.headers if key.lower() == name.lower()), "")

    @property
    def text(self) -> str:
        """The body as text."""
        return self.body.decode()

    def with_text(self, text: str) -> Self:
        """A copy with another body."""
        return replace(self, body=text.encode())


@dataclass(frozen=True)
class Request(Message):
    """An HTTP request from the browser."""

    method: str
    path: str
    query: str = ""

    @property
    def form(self) -> Pairs:
        """The fields of a URL-encoded form; none for any other body."""
        if not self.header("Content-Type").startswith("application/x-www-form-urlencoded"):
            return []
        return parse_qsl(self.text, keep_blank_values=True)

    def with_form(self, fields: Iterable[tuple[str, str]]) -> Self:
        """A copy whose body is these fields, as a URL-encoded form."""
        return self.with_text(urlencode(list(fields)))


@dataclass(frozen=True)
class Response(Message):
    """An HTTP response from the app."""

    status: int = 200

    @property
    def is_page(self) -> bool:
        """Whether the body is HTML."""
        return self.header("Content-Type").startswith("text/html")


Forward = Callable[[Request], Response]
Memory = dict[str, Any]
"""What one fault keeps between requests. A reset empties it."""
Fault = Callable[[Request, Forward, Memory], Response]


def injected(script: Path) -> Fault:
    """A fault that runs a script at the start of every page."""
    address = f"/__live__/{script.name}"

    def inject(request: Request, forward: Forward, _memory: Memory) -> Response:
        if request.path == address:
            return Response([("Content-Type", "text/javascript")], script.read_bytes())
        response = forward(request)
        if not response.is_page:
            return response
        return response.with_text(HEAD.sub(rf'\g<0><script src="{address}"></script>', response.text, 1))

    return inject
