from concurrent.futures import ThreadPoolExecutor
from threading import Event

from aurora_tui.errors import ModelError
from aurora_tui.recognize.models import hub
from aurora_tui.runs import models
from tests.recognize.mockups import login

PATIENCE = 120


def test_a_run_does_not_wait_for_models_that_are_still_to_be_downloaded(workspace, tmp_path, monkeypatch):
    running = Event()

    def stalled(*_request):
        running.wait()
        raise ModelError("The hub never answered.")

    monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("AURORA_MODELS", raising=False)
    monkeypatch.setattr(hub, "try_to_load_from_cache", lambda *_file, **_revision: None)
    monkeypatch.setattr(hub, "_download", stalled)
    monkeypatch.setattr(models, "GRACE_SECONDS", None)
    shared = models.Models(workspace)
    with ThreadPoolExecutor() as pool:
        pool.submit(shared.load)
        try:
            recognizer = pool.submit(lambda: shared.recognizer).result(PATIENCE)
            assert recognizer.rank(login()).source == "light"
        finally:
            running.set()
