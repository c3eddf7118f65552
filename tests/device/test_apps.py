import zipfile
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.device.android.phones import connect
from aurora_tui.device.apk import MANIFEST, package_of
from aurora_tui.errors import InputError, PhoneError
from aurora_tui.screen.actions import Launch
from tests.device.stage import APP

REAL_APK = Path(str(files("uiautomator2") / "assets" / "app-uiautomator.apk"))


def test_lists_the_users_apps_first(device):
    assert [(app.package, app.system) for app in device.apps()] == [
        (APP, False),
        ("com.android.camera", True),
    ]


def test_passes_over_a_leak_viewer(device, proxy):
    proxy.spoil("query-activities", b"    org.stage/leakcanary.internal.Leaks\n    org.stage/.Main\n")
    assert device.app(APP).activity == "org.stage/.Main"


@pytest.mark.parametrize(
    ("package", "sentence"),
    [
        ("org.absent; reboot", "is not installed on virtual-1"),
        ("org.service", "has no screen that a launcher"),
    ],
)
def test_says_why_an_app_cannot_start(device, package, sentence):
    with pytest.raises(PhoneError, match=sentence):
        device.perform(Launch(package))


def test_passes_on_androids_reason_for_not_starting(device, proxy):
    proxy.spoil(
        "am start", b"Starting: Intent\nError type 3\nError: Activity class {org.stage/.M} does not exist.\n"
    )
    with pytest.raises(PhoneError, match=r"did not start \(Error: Activity class .* does not exist\)"):
        device.perform(Launch(APP))


def test_stops_and_clears(device, stage):
    device.stop(APP)
    device.clear(APP)
    assert stage.done == [("stop", APP), ("clear", APP)]


def test_installs_a_real_apk_and_leaves_no_copy(device, phone):
    assert device.install(REAL_APK) == "com.github.uiautomator"
    assert "com.github.uiautomator" in phone.packages()
    assert "aurora.apk" not in device.shell("ls", "/data/local/tmp")


def test_an_apk_is_copied_once_and_not_at_all_if_we_installed_it(device, proxy, clock):
    package = device.install(REAL_APK)
    assert device.apk_of(package) == REAL_APK
    with closing(connect(proxy.server, None, clock)) as later:
        copy = later.apk_of(package)
        assert later.apk_of(package).read_bytes() == REAL_APK.read_bytes()
    assert proxy.count("pm path") == 1
    device.close()
    assert (copy.exists(), REAL_APK.exists()) == (False, True)


def test_a_refused_update_uninstalls_nothing(device, proxy):
    proxy.spoil("pm install", b"Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: signatures do not match]\n")
    with pytest.raises(PhoneError, match="INSTALL_FAILED_UPDATE_INCOMPATIBLE"):
        device.install(REAL_APK)
    assert proxy.count("uninstall") == 0


def test_a_file_that_is_no_apk(tmp_path):
    path = tmp_path / "app.apk"
    with pytest.raises(InputError, match="cannot be read"):
        package_of(path)
    path.write_bytes(b"<html>")
    with pytest.raises(InputError, match="not an APK"):
        package_of(path)
    zipfile.ZipFile(path, "w").close()
    with pytest.raises(InputError, match="not an APK"):
        package_of(path)


@given(place=st.integers(0, 9000), junk=st.binary(min_size=1, max_size=8), cut=st.booleans())
def test_a_damaged_manifest_gives_a_name_or_a_sentence(tmp_path_factory, place, junk, cut):
    with zipfile.ZipFile(REAL_APK) as real:
        manifest = real.read(MANIFEST)
    path = tmp_path_factory.getbasetemp() / "damaged.apk"
    with zipfile.ZipFile(path, "w") as damaged:
        damaged.writestr(MANIFEST, manifest[:place] + junk + (b"" if cut else manifest[place + len(junk) :]))
    try:
        outcome = package_of(path)
    except InputError as error:
        outcome = str(error)
    assert outcome
