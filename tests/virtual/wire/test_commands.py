import hashlib
import re
from contextlib import closing
from importlib.resources import files

import pytest
from adbutils import AdbInstallError
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.virtual.wire.apk import Manifest, read_manifest
from tests.apks import make_apk
from tests.traces import APP, BROWSER, DISPLAY, LAUNCHER


def test_adbutils_understands_the_phone(device):
    assert device.window_size() == DISPLAY
    assert device.screenshot(error_ok=False).size == DISPLAY
    assert device.prop.model == "Virtual Phone"
    assert device.is_screen_on()
    assert (device.app_current().package, device.app_current().activity) == (APP, ".WelcomeActivity")
    assert device.app_info(APP).version_name == "1.0"
    assert device.app_info("org.missing") is None
    assert device.list_packages() == sorted([APP, BROWSER, LAUNCHER])


def test_focus_is_where_android_10_moved_it(device):
    focus = re.compile(rf"mCurrentFocus=Window\{{\w+ u0 {APP}/{APP}.WelcomeActivity\}}")
    assert focus.search(device.shell("dumpsys window displays"))
    assert focus.search(device.shell("dumpsys window"))
    assert not focus.search(device.shell("dumpsys window windows"))
    assert f"{APP}/.WelcomeActivity t" in device.shell(
        "dumpsys activity activities | grep topResumedActivity="
    )


@pytest.mark.parametrize(
    ("command", "inputs"),
    [
        ("tap 10 20.7", [("tap", (10, 20))]),
        ("tap 10 9000", []),
        ("swipe 10 20 10 300", [("swipe", (10, 20), (10, 300))]),
        ("touchscreen swipe 10 20 11 20 800", [("long_press", (10, 20))]),
        (
            "keyevent 4 KEYCODE_DEL ENTER A",
            [("key", "BACK"), ("key", "DEL"), ("key", "ENTER"), ("insert_text", "a")],
        ),
        ("text a%sb", [("insert_text", "a b")]),
    ],
)
def test_input(device, phone, command, inputs):
    assert device.shell(f"input {command}") == ""
    assert phone.handset.inputs == inputs


def test_input_cannot_type_beyond_ascii(device, phone):
    assert "NullPointerException" in device.shell("input text Zoë")
    assert phone.handset.inputs == []


def test_rotation_follows_its_two_settings(device):
    device.shell("settings put system user_rotation 1")
    assert device.rotation() == 0
    device.shell("settings put system accelerometer_rotation 0")
    assert (device.rotation(), device.shell("wm user-rotation")) == (1, "lock 1")
    device.shell("cmd window user-rotation free")
    assert (device.rotation(), device.shell("settings get system accelerometer_rotation")) == (0, "1")


def test_apps_stop_and_start(device):
    device.app_stop(APP)
    assert (device.app_current().package, device.shell(f"pidof {APP}")) == (LAUNCHER, "")
    component = device.shell(f"cmd package resolve-activity --brief {APP} | tail -1")
    assert "LaunchState: COLD" in device.shell(f"am start -W -n {component}")
    assert device.app_current().package == APP
    assert "Operation not permitted" in device.shell(f"kill $(pidof {APP})")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("am start -n org.missing/.Main", "Activity class {org.missing/org.missing.Main} does not exist"),
        (f"am start -n {APP}/.TipActivity", "not exported"),
        ("am start -a android.intent.action.VIEW -d mailto:x", "unable to resolve Intent"),
        ("pm clear org.missing", "Failed"),
        ("pm install /sdcard/missing.apk", "Unable to open file"),
        ("cmd nothing", "Can't find service: nothing"),
        ("logcat -d -T yesterday", "not in time format"),
        ("logcat -d -b nothing", "Unknown buffer"),
        ("logcat -d Tag:Q", "Invalid filter"),
        ("CLASSPATH=/sdcard/missing.jar app_process / com.wetest.uia2.Main", "Aborted"),
    ],
)
def test_failures(device, command, complaint):
    result = device.shell2(command)
    assert complaint in result.output
    assert result.returncode != 0


def test_an_app_is_uninstalled_and_installed_again(device):
    device.uninstall(APP)
    assert device.shell("pm list packages -3") == ""
    device.sync.push(make_apk(APP), "/data/local/tmp/app.apk")
    device.install_remote("/data/local/tmp/app.apk", clean=True)
    device.app_start(APP)
    assert device.app_current().package == APP
    assert device.shell("ls /data/local/tmp") == ""


def test_what_is_no_apk_is_not_installed(device):
    device.sync.push(b"text", "/data/local/tmp/app.apk")
    with pytest.raises(AdbInstallError, match="INSTALL_PARSE_FAILED_NOT_APK"):
        device.install_remote("/data/local/tmp/app.apk")


@pytest.mark.parametrize(
    ("android", "target", "option", "answer"),
    [
        (13, 9, "", "Success"),
        (13, 9, "--bypass-low-target-sdk-block", "IllegalArgumentException: Unknown option --bypass-low"),
        (
            14,
            22,
            "",
            "INSTALL_FAILED_DEPRECATED_SDK_VERSION: App package must target at least SDK version 23",
        ),
        (14, 23, "", "Success"),
        (15, 23, "", "at least SDK version 24, but found 23]"),
        (15, 9, "--bypass-low-target-sdk-block", "Success"),
    ],
)
def test_an_old_app_is_installed_only_as_its_android_allows(device, phone, android, target, option, answer):
    phone.android = android
    device.sync.push(make_apk("org.old", target_sdk=target), "/data/local/tmp/old.apk")
    assert answer in device.shell(f"pm install -r {option} /data/local/tmp/old.apk")
    assert ("org.old" in device.list_packages()) == (answer == "Success")


def test_a_real_apk_names_its_package():
    apk = files("uiautomator2") / "assets" / "app-uiautomator.apk"
    manifest = read_manifest(apk.read_bytes())
    assert (manifest.package, manifest.target_sdk) == ("com.github.uiautomator", 32)
    assert manifest.version_code > int(manifest.version[0]) > 0


@given(
    st.from_regex(r"[a-z]{1,9}(\.[a-z]{1,9}){1,3}", fullmatch=True),
    st.booleans(),
    st.integers(1, 40),
    st.data(),
)
def test_manifests_are_read_whole_or_not_at_all(name, utf8, target, data):
    apk = bytearray(make_apk(name, utf8, target))
    assert read_manifest(bytes(apk)) == Manifest(name, target, "null", 0)
    apk[data.draw(st.integers(0, len(apk) - 1))] ^= 0xFF
    assert read_manifest(bytes(apk)) in (Manifest(name, target, "null", 0), None)


def test_files(device):
    device.shell("mkdir -p /sdcard/a/b; screencap /sdcard/a/b/s.png")
    digest = hashlib.md5(device.shell("screencap -p", encoding=None)).hexdigest()
    assert device.shell("toybox md5sum /sdcard/a/b/s.png") == f"{digest}  /sdcard/a/b/s.png"
    assert device.shell("rm /sdcard/a") == "rm: /sdcard/a: Is a directory"
    assert device.shell("rm -r /sdcard/a; ls /sdcard") == "Download"


def test_uiautomator_dump(device):
    widgets = read_uiautomator(device.dump_hierarchy(), "dump").widgets
    assert [widget.text for widget in widgets] == ["", "Get started", "Privacy policy"]


@pytest.fixture
def logged(phone):
    log = phone.handset.log
    log.write(7, "D", "First", "one")
    log.time = 61.25
    log.write(8, "W", "Second", "two")
    log.crash(APP, 8, "java.lang.Error", "", ["a.B.c(B.java:1)"])
    phone.clock.sleep(100)


@pytest.mark.usefixtures("logged")
@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("-b main --pid 8", ["01-06 09:01:01.250     8     8 W Second  : two"]),
        ("-b main -v epoch -s First", ["         1736154000.000     7     7 D First   : one"]),
        ("-b main -v brief '*:I'", ["W/Second  (    8): two"]),
        ("-b main -v raw -T 1", ["two"]),
        ("-b main -v raw -T 1736154061.250", ["two"]),
        ("-b main -v raw -T '01-06 09:01:01.251'", []),
        ("-v raw First:D '*:S'", ["--------- beginning of main", "one", "--------- beginning of crash"]),
        (
            "-b crash -v raw",
            ["FATAL EXCEPTION: main", f"Process: {APP}, PID: 8", "java.lang.Error", "\tat a.B.c(B.java:1)"],
        ),
    ],
)
def test_logcat(device, options, lines):
    assert device.shell(f"logcat -d {options}").splitlines() == lines


@pytest.mark.usefixtures("logged")
def test_logcat_clears_only_its_buffers(device):
    assert device.shell("logcat -c -b crash; logcat -d -v raw").splitlines()[1:] == ["one", "two"]


def test_logcat_streams_through_a_pipe(device, phone):
    with closing(device.shell("logcat -v raw | grep -m 1 Process:", stream=True)) as stream:
        pid = device.shell(f"pidof {APP}; am crash {APP}")
        device.shell("log one more line")
        assert stream.read_until_close() == f"Process: {APP}, PID: {pid}\n"
    assert not phone.handset.log.readers
