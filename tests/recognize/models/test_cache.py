import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from aurora_tui.errors import ModelError
from aurora_tui.recognize.models import hub as client
from aurora_tui.recognize.models.cache import Recipe, ensure_built, export, find_built
from aurora_tui.recognize.models.manifest import HubFile, HubModel

CONTENT = bytes(range(256)) * 40
NEEDED = CONTENT[:100] + CONTENT[6000:]
FILE = HubFile("model.safetensors", ((0, 100), (6000, len(CONTENT))), hashlib.sha256(NEEDED).hexdigest())


def build(sources, folder, progress):
    whole = sources[FILE.name].read_bytes()
    (folder / "encoder.onnx").write_bytes(whole[:100] + whole[6000:])


RECIPE = Recipe(HubModel("tiny-encoder", "maker/tiny", "a" * 40, (FILE,)), 1, build)


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        start, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        hub.asked.append(start)
        body = hub.content[start : last + 1] if hub.status == 206 else hub.content
        self.send_response(hub.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: hub.cut_after])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.status, server.cut_after, server.asked = CONTENT, 206, None, []
        monkeypatch.setattr(client, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("AURORA_MODELS", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def built():
    return (ensure_built(RECIPE) / "encoder.onnx").read_bytes()


def test_only_the_needed_spans_are_fetched_and_only_once_by_runs_that_start_together(hub):
    with ThreadPoolExecutor(3) as runs:
        assert list(runs.map(lambda _: built(), range(3))) == [NEEDED] * 3
    assert hub.asked == [0, 6000]


def test_a_broken_transfer_resumes(hub):
    hub.cut_after = 2000
    assert built() == NEEDED
    assert hub.asked == [0, 6000, 8000, 10000]


def test_a_mirror_may_ignore_ranges(hub):
    hub.status = 200
    assert built() == NEEDED


@pytest.mark.parametrize(
    ("fault", "value", "cause"),
    [("status", 403, "answered 403"), ("content", CONTENT[::-1], "pinned hash"), ("cut_after", 0, "reach")],
    ids=["refused", "changed", "silent"],
)
def test_a_failed_download_says_why_and_leaves_no_model(hub, fault, value, cause):
    setattr(hub, fault, value)
    with pytest.raises(ModelError, match=f"Could not download maker/tiny: .*{cause}") as failure:
        built()
    assert isinstance(failure.value, client.HubUnreachableError) == (cause == "reach")
    assert find_built(RECIPE) is None


@pytest.mark.parametrize("name", ["encoder.onnx", "checksums.json"])
@pytest.mark.parametrize("content", [b"cut short", b"[1]", b"", None])
def test_a_damaged_model_is_built_again(name, content):
    (path := ensure_built(RECIPE) / name).unlink()
    if content is not None:
        path.write_bytes(content)
    assert find_built(RECIPE) is None
    assert built() == NEEDED


def test_an_exported_folder_serves_without_the_hub(hub, tmp_path, monkeypatch):
    (export(RECIPE, tmp_path / "stick") / "._encoder.onnx").write_text("What macOS adds to a stick.")
    hub.status = 403
    monkeypatch.setenv("AURORA_MODELS", str(tmp_path / "stick"))
    assert built() == NEEDED


def test_a_named_folder_may_hold_the_hubs_own_files_and_never_falls_back_on_the_hub(
    hub, tmp_path, monkeypatch
):
    monkeypatch.setenv("AURORA_MODELS", str(tmp_path))
    with pytest.raises(ModelError, match="AURORA_MODELS names"):
        built()
    (tmp_path / "maker/tiny").mkdir(parents=True)
    (tmp_path / "maker/tiny" / FILE.name).write_bytes(CONTENT)
    assert built() == NEEDED
    assert hub.asked == []
