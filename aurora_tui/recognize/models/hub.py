"""Downloads the needed parts of a model's files, and checks them against the manifest."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from aurora_tui.errors import ModelError
from aurora_tui.recognize.models.manifest import HubFile, HubModel, Progress

CHUNK_BYTES = 1 << 20
CONNECT_SECONDS = 5


class HubUnreachableError(ModelError):
    """The hub does not answer, or `HF_HUB_OFFLINE` forbids asking it."""


def is_intact(path: Path, file: HubFile) -> bool:
    """Whether a file's needed bytes match their pinned hash."""
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        for start, end in file.spans:
            stream.seek(start)
            for at in range(start, end, CHUNK_BYTES):
                digest.update(stream.read(min(CHUNK_BYTES, end - at)))
    return digest.hexdigest() == file.sha256


def fetch(model: HubModel, file: HubFile, scratch: Path, progress: Progress) -> Path:
    """A checked copy of `file`: the one that another tool left in the hub's cache, or a new one."""
    report = partial(progress, f"Downloading the {model.title}")
    # Said before the hub is asked, which may take seconds to answer.
    report(0, file.needed_bytes)
    try:
        return _fetch(model, file, scratch, report)
    finally:
        report(file.needed_bytes, file.needed_bytes)


def _fetch(model: HubModel, file: HubFile, scratch: Path, report: Callable[[int, int], None]) -> Path:
    cached = try_to_load_from_cache(model.repo, file.name, revision=model.revision)
    if isinstance(cached, str) and is_intact(Path(cached), file):
        return Path(cached)
    path = scratch / file.name
    done = 0
    with path.open("wb") as stream:
        for start, end in file.spans:
            # The bytes between spans stay a hole, so offsets in the file keep their meaning.
            stream.seek(start)
            for chunk in _download(model, file, start, end):
                done += stream.write(chunk)
                report(done, file.needed_bytes)
    if not is_intact(path, file):
        raise ModelError(_failure(model, f"{file.name} does not match its pinned hash"))
    return path


def _download(model: HubModel, file: HubFile, start: int, end: int) -> Iterator[bytes]:
    """The bytes of one span. A broken transfer is resumed for as long as each try brings more."""
    if constants.HF_HUB_OFFLINE:
        raise HubUnreachableError(_failure(model, "HF_HUB_OFFLINE is set"))
    url = hf_hub_url(model.repo, file.name, revision=model.revision)
    while start < end:
        before, failure = start, ModelError(_failure(model, "the transfer stopped early"))
        try:
            for chunk in _request(url, start, end):
                start += len(chunk)
                yield chunk
        except httpx2.HTTPStatusError as error:
            cause = f"the hub answered {error.response.status_code} {error.response.reason_phrase}"
            failure = ModelError(_failure(model, cause))
        except httpx2.HTTPError:
            failure = HubUnreachableError(_failure(model, f"{httpx2.URL(url).host} is out of reach"))
        if start == before:
            raise failure


def _request(url: str, start: int, end: int) -> Iterator[bytes]:
    headers = build_hf_headers() | {"Range": f"bytes={start}-{end - 1}", "Accept-Encoding": "identity"}
    timeout = httpx2.Timeout(constants.HF_HUB_DOWNLOAD_TIMEOUT, connect=CONNECT_SECONDS)
    with get_session().stream("GET", url, headers=headers, timeout=timeout) as response:
        response.raise_for_status()
        # A mirror may ignore the range and send the whole file.
        at = start if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        for chunk in response.iter_bytes():
            yield chunk[max(start - at, 0) : end - at]
            at += len(chunk)
            if at >= end:
                return


def _failure(model: HubModel, cause: str) -> str:
    return (
        f"Could not download {model.repo}: {cause}; try again, "
        "or point AURORA_MODELS at a folder made by `aurora-tui models export FOLDER`."
    )
