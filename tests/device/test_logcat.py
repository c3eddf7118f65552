from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.device.android.logcat import failures, parse_lines, web_error
from aurora_tui.device.android.phones import connect
from aurora_tui.device.device import AppLog
from aurora_tui.screen.masking import MASK
from tests.device.stage import APP, MAIN

JAVA = """\
         1700000001.100  4100  4133 E AndroidRuntime: FATAL EXCEPTION: pool-1
         1700000001.100  4100  4133 E AndroidRuntime: Process: org.stage:sync, PID: 4100
         1700000001.100  4100  4133 E AndroidRuntime: java.lang.IllegalStateException: closed: twice
         1700000001.100  4100  4133 E AndroidRuntime: \tat org.stage.Sync.run(Sync.java:7)"""
OTHER_APP = """\
         1700000001.100  4200  4200 E AndroidRuntime: FATAL EXCEPTION: main
         1700000001.100  4200  4200 E AndroidRuntime: Process: org.stage.other, PID: 4200
         1700000001.100  4200  4200 E AndroidRuntime: java.lang.Error: ANR in org.stage"""
ANR = """\
         1700000002.000   612   700 E ActivityManager: ANR in org.stage (org.stage/.Main)
         1700000002.000   612   700 E ActivityManager: PID: 4000
         1700000002.000   612   700 E ActivityManager: Reason: Input dispatching timed out
         1700000002.000   612   700 E ActivityManager:
         1700000002.000   612   700 E ActivityManager: CPU usage from 0ms to 5012ms later:
         1700000002.000   612   700 E ActivityManager:   12% 3100/org.unrelated.diary: 9% user + 3% kernel
         1700000009.000   612   700 E ActivityManager: Failure starting process org.unrelated"""
NATIVE = """\
         1700000003.000  4300  4300 F DEBUG   : *** *** *** *** *** *** *** *** *** *** *** ***
         1700000003.001  4300  4300 F DEBUG   : pid: 4000, tid: 4021, name: RenderThread  >>> org.stage <<<
         1700000003.001  4300  4300 F DEBUG   : signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x10
         1700000003.140  4300  4300 F DEBUG   :       #00 pc 000000000001a2b4  /system/lib64/libc.so"""


def found(text):
    return list(failures(parse_lines(text), APP))


def test_reads_each_kind_of_failure_of_our_app_alone():
    crash, anr, native = found("\n".join(["--------- beginning of crash", JAVA, OTHER_APP, ANR, NATIVE]))
    assert (crash.kind, crash.summary) == ("crash", "java.lang.IllegalStateException: closed: twice")
    assert crash.trace.endswith("\n\tat org.stage.Sync.run(Sync.java:7)")
    assert (anr.kind, anr.summary) == ("anr", "Input dispatching timed out")
    assert "unrelated" not in anr.trace
    assert (native.kind, native.summary) == ("crash", "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR)")
    assert "libc.so" in native.trace


@given(st.randoms(use_true_random=False), st.lists(st.text(), max_size=5))
def test_interleaving_and_noise_change_nothing(random, noise):
    reports = [JAVA, OTHER_APP, ANR, NATIVE]
    queues = [lines for lines in [*(report.split("\n") for report in reports), noise] if lines]
    mixed = []
    while queues:
        mixed.append(random.choice(queues).pop(0))
        queues = list(filter(None, queues))
    assert set(found("\n".join(mixed))) == set(found("\n".join(reports)))


def web_error_in(tag, text):
    (line,) = parse_lines(f"1700000004.000  4000  4000 I {tag}: {text}")
    error = web_error(line)
    return error and error.summary


@pytest.mark.parametrize(
    ("tag", "text", "summary"),
    [
        (
            "chromium",
            '[INFO:CONSOLE(7)] "Uncaught Error: no", source: file:///a.js (7)',
            "Uncaught Error: no",
        ),
        ("chromium", '[INFO:CONSOLE:7] "Uncaught (in promise) 4", source:  (7)', "Uncaught (in promise) 4"),
        ("chromium", '[INFO:CONSOLE(7)] "Uncaught Error: a first line', "Uncaught Error: a first line"),
        ("chromium", '[INFO:CONSOLE(7)] "Nothing was Uncaught here", source: a.js (7)', None),
        ("WebViewClient", "onReceivedHttpError: 503 GET /till", "HTTP 503 GET /till"),
        ("WebViewClient", "onReceivedHttpError: 404 GET /till", None),
        ("Other", '[INFO:CONSOLE(7)] "Uncaught Error: no", source: a.js (7)', None),
    ],
)
def test_reads_a_web_views_errors(tag, text, summary):
    assert web_error_in(tag, text) == summary


@given(st.text('ab"(), :é', min_size=1))
def test_a_web_error_keeps_its_message(message):
    line = f'[INFO:CONSOLE(1)] "Uncaught {message}", source: a.js (1)'
    assert web_error_in("chromium", line) == f"Uncaught {message}"


def crash(stage):
    stage.log.crash(APP, 4000, "java.lang.Error", "boom", ["org.stage.Main.go(Main.java:1)"])


def test_each_failure_is_reported_once_even_twins_in_one_millisecond(device, stage, clock):
    crash(stage)
    crash(stage)
    assert [failure.summary for failure in device.read_log(APP).failures] == ["java.lang.Error: boom"] * 2
    for _ in range(8):
        assert device.read_log(APP) == AppLog()
        clock.sleep(0.4)
    stage.log.not_responding(4000, MAIN)
    clock.sleep(60)
    assert [failure.kind for failure in device.read_log(APP).failures] == ["anr"]


def test_older_failures_are_neither_reported_nor_cleared(proxy, stage, clock):
    crash(stage)
    before = list(stage.log.lines)
    with closing(connect(proxy.server, None, clock)) as device:
        assert device.read_log(APP) == AppLog()
    assert list(stage.log.lines)[: len(before)] == before


def test_the_recent_log_is_the_apps_own_with_tokens_masked(device, stage):
    log = stage.log
    log.process_started(f"{APP}:sync", 3000)
    log.process_started(f"{APP}.other", 3001)
    log.write(3000, "W", "Sync", "from a process that has died")
    log.write(3001, "I", "Chat", "someone else's message")
    log.write(4000, "D", "OkHttp", "GET /me?access_token=abc123&page=2")
    log.crash(APP, 4000, "java.lang.Error", "bad password=hunter2", [])
    said = [line.split(" ", 2)[2] for line in device.recent_log(APP)]
    assert said[:2] == [
        "W Sync: from a process that has died",
        f"D OkHttp: GET /me?access_token={MASK}&page=2",
    ]
    assert said[-1] == f"E AndroidRuntime: java.lang.Error: bad password={MASK}"
    assert "hunter2" not in str(device.read_log(APP))


def test_a_lost_reply_loses_no_line(device, stage, proxy):
    for line in [
        "METHOD=<a.B: void c()>",
        "CLASS=a.B",
        "METHOD=<a.B: void d(int)>",
        "METHOD=<a.B: void c()>",
    ]:
        stage.log.write(4000, "D", "ANDROLOG", line)
    proxy.spoil("logcat", "drop")
    assert device.read_log(APP).methods == ("<a.B: void c()>", "<a.B: void d(int)>")
