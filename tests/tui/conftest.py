import asyncio
from contextlib import ExitStack, nullcontext

import pytest

from aurora_tui.cli.desk import desk_setup
from aurora_tui.clock import RealClock
from aurora_tui.device.android.server import AdbServer
from aurora_tui.launch.request import RunRequest
from aurora_tui.launch.target import TargetChoice
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.runs.options import RunOptions
from aurora_tui.screen.trace import read_trace
from aurora_tui.tui.app import AuroraApp
from aurora_tui.tui.offers import AppOffer
from aurora_tui.tui.session import Session
from aurora_tui.tui.setup import Setup
from aurora_tui.virtual.replay import Replay
from aurora_tui.virtual.wire import server
from aurora_tui.virtual.wire.phone import Phone
from tests.traces import write_trace
from tests.tui.harness import fixed_models
from tests.tui.scenes import UNSURE


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    for name in ("NO_COLOR", "TEXTUAL_THEME", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    # Key presses wait on the desk's queues, not on the whole process falling idle, which a run never does.
    for module in ("textual.app", "textual.pilot"):
        monkeypatch.setattr(f"{module}.wait_for_idle", _yield_once)


async def _yield_once(*_seconds):
    await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    """Heuristics go by words alone, so these tests need nothing from the hub."""
    monkeypatch.setattr(SentenceEncoder, "load", lambda _progress: None)


@pytest.fixture
def browsing(workspace, serve_phones):
    """A desk that starts at the picker, where `w` opens the workspace."""
    server, _ = serve_phones()
    choice = TargetChoice(adb_server=f"{server.host}:{server.port}")
    return AuroraApp(desk_setup(choice, workspace, RunOptions(), "light"))


@pytest.fixture
def staged(workspace, monkeypatch):
    """A desk with no run behind it, for a test to feed with fixed screens and events."""
    monkeypatch.setattr(Session, "start", lambda *_: None)
    options = RunOptions(actions=200)
    return AuroraApp(
        Setup(
            workspace,
            fixed_models(UNSURE),
            options,
            AdbServer.from_environment(),
            list,
            [RunRequest(nullcontext, options)],
        )
    )


@pytest.fixture
def diary(workspace, tmp_path):
    """Make a desk that runs on a recorded diary app."""
    choice = TargetChoice(replay=write_trace(tmp_path / "diary"))
    return lambda **options: AuroraApp(desk_setup(choice, workspace, RunOptions(**options), "light"))


@pytest.fixture
def serve_phones(tmp_path):
    """Serve a recorded diary app on phones given as `serial=state`. Returns the address and the phones."""
    trace = read_trace(write_trace(tmp_path / "trace"))
    with ExitStack() as stack:

        def serve(**states):
            phones = [Phone(Replay(trace), RealClock(), serial, state) for serial, state in states.items()]
            served = stack.enter_context(server.AdbServer(phones))
            return AdbServer(served.host, served.port), phones

        yield serve


@pytest.fixture
def fixed_demos():
    return lambda: [
        AppOffer(name, f"com.example.{name}", nullcontext, f"com.example.{name}")
        for name in ("shop", "notes")
    ]
