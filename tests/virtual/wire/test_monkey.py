from contextlib import closing, contextmanager

import adbutils
import pytest

from aurora_tui.clock import RealClock
from aurora_tui.virtual.wire.server import AdbServer
from tests.traces import APP, BROWSER

PROCESS = "com.android.commands.monkey"
DETACHED = f"nohup monkey -p {APP} -s 1 --throttle 200 -v 1000000 > /sdcard/monkey.log 2>&1 &"


@contextmanager
def connected(phone):
    with AdbServer([phone]) as server:
        yield adbutils.AdbClient(server.host, server.port).device(phone.serial)


def test_a_seed_repeats_a_run(new_phone):
    def run(seed):
        with connected(phone := new_phone()) as device:
            output = device.shell(f"monkey -p {APP} -s {seed} --throttle 200 -v 500")
        return phone.handset.history, phone.clock.now(), output

    assert run(1) == run(1)
    assert run(1)[0] != run(2)[0]
    assert "Events injected: 500" in run(1)[2]
    assert run(1)[2].endswith("// Monkey finished")


def test_a_tap_is_two_events_and_one_throttle(device, phone):
    device.shell(f"monkey -p {APP} -s 1 --pct-touch 100 --throttle 1000 21")
    assert len(phone.handset.inputs) == 10
    assert 10 < phone.clock.now() < 11


def test_percentages_share_what_is_left(device):
    output = device.shell(f"monkey -p {APP} --pct-touch 66 --pct-syskeys 0 -v 1")
    assert "//   0: 66.0%\n//   1: 4.096386%" in output
    assert "//   8: 0.0%" in output


def test_other_packages_are_kept_from_starting(device, phone):
    burst = f"pm clear {APP}; monkey -p {APP} --pct-touch 100 -v -s"
    output = "".join(device.shell(f"{burst} {seed} 50") for seed in range(1, 9))
    assert f"Rejecting start of Intent {{ cmp={BROWSER}/.BrowserActivity }}" in output
    assert phone.handset.pid(BROWSER) is None
    device.shell(f"pm clear {APP}; monkey -p {APP} 1; input tap 180 330")
    assert device.app_current().package == BROWSER


def test_in_the_background_it_is_a_function_of_the_clock(new_phone):
    def run(looks):
        with connected(phone := new_phone()) as device:
            device.shell(DETACHED)
            for look in range(1, looks + 1):
                phone.clock.sleep(60 * look / looks - phone.clock.now())
                device.shell("true")
        return phone.handset.history

    assert run(looks=1) == run(looks=40)
    assert 59 < run(looks=1)[-1][0] < 61


def test_it_is_listed_until_it_is_killed(device, phone):
    pid = device.shell(f"{DETACHED} echo $!; sleep 5")
    assert device.shell(f"ps -A -o PID,NAME | grep {PROCESS}").split() == [pid, PROCESS]
    device.shell(f"kill {pid}")
    before = list(phone.handset.history)
    assert device.shell(f"sleep 60; pidof {PROCESS}") == ""
    assert phone.handset.history == before != []


def test_a_timed_fork_follows_the_clock(device, phone):
    device.sync.push(b"jar", "/sdcard/monkeyq.jar")
    fastbot = (
        f"CLASSPATH=/sdcard/monkeyq.jar:/sdcard/framework.jar exec app_process /system/bin {PROCESS}.Monkey "
        f"-p {APP} --agent reuseq --running-minutes 1 --throttle 300 -v -v"
    )
    with closing(device.shell(fastbot, stream=True)) as stream:
        assert device.shell(f"sleep 58; pidof {PROCESS}")
        phone.clock.sleep(3)
        assert stream.read_until_close().endswith("// Monkey finished\n")
    assert phone.clock.now() < 62


def test_in_real_time_it_ends_with_its_socket(new_phone):
    with connected(phone := new_phone(clock=RealClock())) as device:
        stream = device.shell(f"monkey -p {APP} --throttle 60000 100", stream=True)
        assert device.shell(f"pidof {PROCESS}")
        stream.close()
    assert not phone.processes


FAILURES = {
    "--ignore-crashes": (
        lambda log: log.crash(APP, 42, "java.lang.Error", "oops", ["a.B.c(B.java:1)"]),
        f"// CRASH: {APP} (pid 42)\n// Short Msg: java.lang.Error\n// Long Msg: java.lang.Error: oops",
    ),
    "--ignore-timeouts": (
        lambda log: log.not_responding(42, f"{APP}/.Main"),
        f"// NOT RESPONDING: {APP} (pid 42)\nANR in {APP}",
    ),
}


@pytest.mark.parametrize("switch", FAILURES)
def test_a_failure_aborts_it_unless_ignored(device, phone, monkeypatch, switch):
    fail, report = FAILURES[switch]
    monkeypatch.setattr(phone.handset, "key", lambda _: fail(phone.handset.log))
    aborted = device.shell2(f"monkey -p {APP} --pct-nav 100 100")
    assert report in aborted.output
    assert "** Monkey aborted due to error.\nEvents injected: 3\n" in aborted.output
    assert aborted.returncode == 3
    ignored = device.shell2(f"monkey -p {APP} --pct-nav 100 {switch} 100")
    assert report in ignored.output
    assert "Events injected: 100" in ignored.output
    assert ignored.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "complaint", "status"),
    [
        ("-p org.missing 1", "** No activities found to run, monkey aborted.", 252),
        ("--pct-touch 70 --pct-nav 70 1", "** Event weights > 100%", 251),
        ("--running-minutes 1", "** Error: Unknown option: --running-minutes", 255),
        (f"-p {APP}", "** Error: Count not specified", 255),
    ],
)
def test_refusals(device, arguments, complaint, status):
    result = device.shell2(f"monkey {arguments}")
    assert complaint in result.output
    assert result.returncode == status
