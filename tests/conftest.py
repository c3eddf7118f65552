import socket
from pathlib import Path

import pytest
from hypothesis import settings

from aurora_tui.recognize.models.hub import HubUnreachableError
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.runs.run import COMMIT_VARIABLES
from aurora_tui.workspace.paths import Workspace

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real screens and recorded traces, which is not part of the project."""
    if not (SHARED / "corpus").is_dir():
        pytest.skip("needs the corpus and traces in ../shared")
    return SHARED


@pytest.fixture(scope="module")
def encoder():
    try:
        return SentenceEncoder.load()
    except HubUnreachableError as error:
        pytest.skip(str(error))


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "aurora")


@pytest.fixture(scope="session", autouse=True)
def _no_real_config(tmp_path_factory):
    """Keep the tester's answers and theme out of the real home, and trust the tests' own workspaces."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AURORA_CONFIG", str(tmp_path_factory.mktemp("config")))
        patch.setenv("AURORA_TRUST", "1")
        yield


@pytest.fixture
def wary(monkeypatch):
    """A tester who has not waived the question of trust."""
    monkeypatch.delenv("AURORA_TRUST")


@pytest.fixture(autouse=True)
def _no_real_adb_server(monkeypatch):
    """Point adb at a port of our own that nothing answers, so that no test can reach a real phone."""
    for name in (
        "ADB_SERVER_SOCKET",
        "ANDROID_ADB_SERVER_ADDRESS",
        "ANDROID_ADB_SERVER_HOST",
        "ANDROID_SERIAL",
        *COMMIT_VARIABLES,
    ):
        monkeypatch.delenv(name, raising=False)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(reserved.getsockname()[1]))
        yield
