"""Find an installed Chromium or Chrome, and give the flags that keep it to the allowed origins."""

import os
import shlex
import shutil
import sys
from importlib.util import find_spec

from aurora_tui.errors import RunError
from aurora_tui.virtual.browser.site import SOCKET_SCHEMES, Site

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
INSTALLERS = {
    "brew": "brew install --cask google-chrome",
    "winget": "winget install Google.Chrome",
    "dnf": "sudo dnf install chromium",
    "pacman": "sudo pacman -S chromium",
    "snap": "sudo snap install chromium",
    "apt-get": "sudo apt-get install chromium",
}
PLAYWRIGHT = "playwright>=1.50"

UNWANTED_FEATURES = (
    # Even unseen, each window would load its address bar's pages: a second of work at every restart.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    "PreloadTopChromeWebUI",
    # This list replaces Playwright's, so it repeats those that change a page or make calls of their own.
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "MediaRouter"),
    *("AimEnabled", "LensOverlay", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    "ThirdPartyStoragePartitioning",
)


class MissingPieceError(RunError):
    """Playwright or the browser is not installed. It holds the problem and how to fix it."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem = problem
        self.fix = fix


def find_browser() -> str:
    """The browser's program. Raises unless it and Playwright are both installed."""
    if find_spec("playwright") is None:
        raise MissingPieceError("--web needs Playwright, from the extra `web`.", f"Run: {_pip_command()}")
    if named := os.environ.get("AURORA_BROWSER"):
        if program := shutil.which(named):
            return program
        raise MissingPieceError(f"AURORA_BROWSER names {named}, which is no program.", "Correct or unset it.")
    for candidate in (*NAMES, *map(os.path.expandvars, PLACES)):
        if program := shutil.which(candidate):
            return program
    command = next((line for tool, line in INSTALLERS.items() if shutil.which(tool)), INSTALLERS["apt-get"])
    raise MissingPieceError("--web needs Chromium or Chrome, and neither was found.", f"Run: {command}")


def flags(site: Site, closed_port: int) -> list[str]:
    """Chromium's flags. All traffic but the site's goes to a proxy at `closed_port`, where nothing listens.

    Unlike intercepting requests, that also holds for redirects, workers, WebSockets and Chromium's own calls.
    """
    socket_schemes = {web: socket for socket, web in SOCKET_SCHEMES.items()}
    direct = [
        f"{scheme}://{origin.authority}"
        for origin in sorted(site.allowed)
        for scheme in (origin.scheme, socket_schemes[origin.scheme])
    ]
    resolved = sorted({"127.0.0.1", *(origin.host for origin in site.allowed)})
    return [
        f"--proxy-server=http://127.0.0.1:{closed_port}",
        # Loopback is exempt from a proxy unless it is subtracted.
        f"--proxy-bypass-list=<-loopback>;{';'.join(direct)}",
        f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {', EXCLUDE '.join(resolved)}",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--disable-quic",
        "--disable-gpu",
        # As in a WebView, frames share their page's process.
        "--disable-site-isolation-trials",
        f"--disable-features={','.join(UNWANTED_FEATURES)}",
    ]


def can_use_sandbox() -> bool:
    """Whether Chromium can start with its sandbox, which it refuses to do as root."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)


def _pip_command() -> str:
    if "pipx" in sys.prefix:
        return f'pipx inject aurora-tui "{PLAYWRIGHT}"'
    python = shlex.quote(sys.executable)
    if find_spec("pip") is None:
        return f'uv pip install --python {python} "{PLAYWRIGHT}"'
    return f'{python} -m pip install "{PLAYWRIGHT}"'
