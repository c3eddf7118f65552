"""A self-test as Markdown for a bug report. It names the phone's model, and not its serial or its owner."""

import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version

from aurora_tui.device.android.device import AndroidDevice
from aurora_tui.doctor.self_test import SelfTestStep

LIBRARIES = ("aurora-tui", "adbutils", "uiautomator2")


def versions_of(device: AndroidDevice) -> dict[str, str]:
    def asked(name: str) -> str:
        return device.shell("getprop", f"ro.{name}").strip()

    kind = "physical" if device.physical else "emulated"
    return {
        **{library: version(library) for library in LIBRARIES},
        "Python": platform.python_version(),
        "computer": f"{platform.system()} {platform.release()} {platform.machine()}",
        "phone": f"{asked('product.manufacturer')} {asked('product.model')} ({kind})",
        "Android": f"{asked('build.version.release')} (API {asked('build.version.sdk')})",
    }


def as_markdown(versions: Mapping[str, str], trials: Sequence[SelfTestStep]) -> str:
    """Indented as code, so that nothing the phone said becomes markup."""
    lines = [
        *(f"{name:<16}{value}" for name, value in versions.items()),
        "",
        *(f"{trial.call:<16}{trial.status:<8}{trial.seconds:6.2f} s  {trial.detail}" for trial in trials),
    ]
    code = "\n".join(f"    {' '.join(line.splitlines())}".rstrip() for line in lines)
    return f"### aurora-tui self-test\n\n{code}\n"
