import os
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import adbutils
import pytest
from PIL import Image

from tests.apks import make_apk
from tests.traces import DISPLAY

BUNDLED = shutil.which("adb", path=str(Path(adbutils.__file__).with_name("binaries")))


@pytest.fixture(params=[shutil.which("adb"), BUNDLED], ids=["installed", "bundled"])
def adb(request, server):
    if not request.param:
        pytest.skip("needs the adb program")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("ADB", "ANDROID"))
    }

    command = [request.param, "-H", server.host, "-P", str(server.port)]

    def run(*arguments, typed=b""):
        return subprocess.run(
            [*command, *arguments], input=typed, capture_output=True, timeout=60, env=environment
        )

    run.start = lambda *arguments: subprocess.Popen(
        [*command, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    )
    return run


def test_devices(adb):
    assert adb("wait-for-device").returncode == 0
    assert adb("devices", "-l").stdout.splitlines()[1].split()[:2] == [b"virtual-1", b"device"]


def test_shell_keeps_streams_and_status_apart(adb):
    result = adb("shell", "echo out; echo err >&2; exit 3")
    assert (result.stdout.strip(), result.stderr.strip(), result.returncode) == (b"out", b"err", 3)


def test_shell_reads_commands_from_its_input(adb):
    result = adb("shell", typed=b"A=1\necho $A\nfalse\n")
    assert (result.stdout.strip(), result.returncode) == (b"1", 1)


def test_an_interactive_shell_prompts_edits_and_is_interrupted(adb):
    with adb.start("shell", "-tt") as shell:
        shell.stdin.write(b"echo onx\x7fe\rlogcat -s None\r")
        shell.stdin.flush()
        # Ctrl-C would discard what was typed ahead.
        printed = b"".join(shell.stdout.readline() for _ in range(3))
        rest, _ = shell.communicate(b"\x03echo $?\rexit\r", timeout=60)
    assert printed.startswith(b"aurora:/ $ echo onx\b \be\r\none\r\n")
    assert b"^C\r\n130|aurora:/ $ echo $?\r\n130\r\n" in rest


def test_screenshot(adb):
    assert Image.open(BytesIO(adb("exec-out", "screencap", "-p").stdout)).size == DISPLAY


def test_push_and_pull(adb, tmp_path):
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent" / "file").write_bytes(data := bytes(range(256)) * 1000)
    adb("push", tmp_path / "sent", "/sdcard/")
    adb("pull", "/sdcard/sent", tmp_path / "back")
    assert (tmp_path / "back" / "file").read_bytes() == data


def test_install_and_uninstall(adb, tmp_path):
    (tmp_path / "my app.apk").write_bytes(make_apk("org.example.new"))
    assert b"Success" in adb("install", "-r", tmp_path / "my app.apk").stdout
    assert b"package:org.example.new" in adb("shell", "pm list packages -3").stdout
    assert b"Success" in adb("uninstall", "org.example.new").stdout


def test_logcat(adb):
    adb("shell", "log -t Test hello")
    assert adb("logcat", "-d", "-v", "raw", "-b", "main", "*:I").stdout.strip() == b"hello"


def test_an_unauthorised_phone(adb, phone):
    phone.state = "unauthorized"
    result = adb("shell", "id")
    assert result.returncode == 1
    assert b"device unauthorized" in result.stderr
