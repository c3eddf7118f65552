"""Replies kept in the workspace, so that no question is paid for twice. Questions are not kept."""

import hashlib
import json

import msgspec

from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.generate.llm.request import Request
from aurora_tui.workspace.files import keep_from_git, write_atomically
from aurora_tui.workspace.paths import Workspace

FORMAT = 1
"""Part of each file's name, so another release's files are never read."""
GITIGNORE = "# A model's replies may repeat what was on the phone.\n*\n"


class Said(msgspec.Struct):
    text: str
    cut_off: bool


class Cache:
    def __init__(self, workspace: Workspace, endpoint: Endpoint) -> None:
        self._workspace, self._endpoint = workspace, endpoint
        self._folder = workspace.llm_cache

    def get(self, request: Request) -> Said | None:
        try:
            return msgspec.json.decode((self._folder / self._name(request)).read_bytes(), type=Said)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return None

    def put(self, request: Request, said: Said) -> None:
        self._workspace.create()
        keep_from_git(self._folder, GITIGNORE)
        write_atomically(self._folder / self._name(request), msgspec.json.encode(said))

    def _name(self, request: Request) -> str:
        asked = [FORMAT, self._endpoint.url, self._endpoint.model, request.messages, request.schema]
        return f"{hashlib.blake2b(json.dumps(asked).encode(), digest_size=16).hexdigest()}.json"
