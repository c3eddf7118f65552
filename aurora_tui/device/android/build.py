"""Which build of an app a phone has, and which phone it is."""

import re
from collections.abc import Mapping
from contextlib import suppress

from aurora_tui.device.android.adb import Adb
from aurora_tui.device.android.apps import LISTED
from aurora_tui.device.android.link import NoReplyError
from aurora_tui.events import Build

VERSION_CODE = re.compile(r"^\s+versionCode=(\d+)", re.MULTILINE)
VERSION_NAME = re.compile(r"^\s+versionName=(?!null$)(.+)", re.MULTILINE)
DIGEST = re.compile(r"^[0-9a-f]{64}\b")
HASHING_SECONDS = 60


def read_build(adb: Adb, properties: Mapping[str, str], package: str) -> Build:
    """The build of an installed app, on the phone that has these system properties."""
    # An updated system app is listed twice, and the update comes first.
    dump = adb.ask("dumpsys", "package", package)
    name, code = VERSION_NAME.search(dump), VERSION_CODE.search(dump)
    return Build(
        version_name=name[1].strip() if name else "",
        version_code=int(code[1]) if code else None,
        apk_sha256=_digest(adb, package),
        model=properties.get("ro.product.model", ""),
        android=properties.get("ro.build.version.release", ""),
        # The first is set only once the user has chosen a language.
        locale=properties.get("persist.sys.locale") or properties.get("ro.product.locale", ""),
    )


def _digest(adb: Adb, package: str) -> str:
    """The SHA-256 of the app's main APK, or "" if the phone cannot work it out."""
    for path in LISTED.findall(adb.ask("pm", "path", package))[:1]:
        with suppress(NoReplyError):
            if found := DIGEST.match(adb.run("sha256sum", path, seconds=HASHING_SECONDS)):
                return found[0]
    return ""
