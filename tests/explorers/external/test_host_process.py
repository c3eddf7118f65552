import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from aurora_tui.errors import RunError
from aurora_tui.explorers.external.host_process import HostProcess

CALL_IN = (
    "import signal, socket, time; signal.signal(2, signal.SIG_IGN); "
    "s = socket.create_connection({}); time.sleep(60)"
)
PARENT = "import subprocess, sys, time; subprocess.Popen([sys.executable, '-c', {!r}]); time.sleep(60)"


@pytest.fixture
def listener():
    """A stubborn program calls in here, and the line stays open for as long as it lives."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        yield listener


def has_ended(line):
    line.settimeout(30)
    with line, suppress(ConnectionResetError):
        return line.recv(1) == b""
    return True


def test_stopping_ends_its_stubborn_children_too(listener):
    code = PARENT.format(CALL_IN.format(listener.getsockname()))
    process = HostProcess([sys.executable, "-c", code], {}, grace=0.1)
    line, _ = listener.accept()
    process.stop()
    assert has_ended(line)
    assert not process.running
    assert not process.died


def test_it_does_not_outlive_an_interrupted_run(listener):
    tool = CALL_IN.format(listener.getsockname())
    run = (
        "import sys; from aurora_tui.explorers.external.host_process import HostProcess;"
        f"HostProcess([sys.executable, '-c', {tool!r}], {{}}, 0.1); input(); raise KeyboardInterrupt"
    )
    with subprocess.Popen(
        [sys.executable, "-c", run], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as runner:
        line, _ = listener.accept()
        runner.communicate(b"\n")
    assert has_ended(line)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends a break, not an interrupt")
def test_it_may_tidy_up_first():
    # A shell has its background jobs, and so their children, ignore interrupts.
    heed = "import signal, time; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{heed}\ntry: print('ready'); time.sleep(60)\nexcept KeyboardInterrupt: print('tidied')"
    process = HostProcess([sys.executable, "-c", code], {})
    while not process.read():
        process.wait(0.01)
    process.stop()
    assert process.read() == ["tidied"]


def test_a_program_that_cannot_start(tmp_path):
    with pytest.raises(RunError, match="could not be started"):
        HostProcess([str(tmp_path)], {})
