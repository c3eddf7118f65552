"""`dumpsys`: the lines that tools read, placed as the phone's version of Android places them."""

import zlib
from collections.abc import Callable, Iterator, Sequence

from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.commands.packages import apk_path
from aurora_tui.virtual.wire.faults import Fault
from aurora_tui.virtual.wire.intents import HOME, LAUNCHER, MAIN, entry_point, short_activity
from aurora_tui.virtual.wire.phone import BOOT, KEYBOARD, Phone
from aurora_tui.virtual.wire.shell.call import Call

DISPLAY_ID = 4619827259835644672
FIRST_TASK = 10
KEYGUARD_CONTROLLER = 8
FOCUS_IN_DISPLAYS = 10
BARE_FOCUSED_APP = NOTIFICATION_SHADE = 11
TOP_RESUMED = 12
"""The versions of Android that changed these lines."""
TIMEOUT_SECONDS = 10
Lines = Iterator[str]


def dumpsys(call: Call) -> None:
    """Run `dumpsys`, which prints a service's state or lists the services."""
    match call.args:
        case [] | ["-l"]:
            call.print("Currently running services:", *(f"  {name}" for name in SERVICES))
        case [name, *_] if name in SERVICES and Fault.DUMP_TIMEOUT in call.phone.faults:
            call.phone.spend(TIMEOUT_SECONDS)
            call.print("", f"*** SERVICE '{name}' DUMP TIMEOUT ({TIMEOUT_SECONDS}000ms) EXPIRED ***", "")
        case [name, *arguments] if name in SERVICES:
            call.print(*SERVICES[name](call.phone, arguments))
        case [name, *_]:
            call.warn(f"Can't find service: {name}")


def _window(phone: Phone, arguments: Sequence[str]) -> Lines:
    sections = {"policy": _policy, "displays": _displays, "windows": _windows}
    for name, section in sections.items():
        if name in arguments or not arguments:
            yield from section(phone)


def _policy(phone: Phone) -> Lines:
    locked = _java(phone.handset.focus().locked)
    yield "WINDOW MANAGER POLICY STATE (dumpsys window policy)"
    if phone.android < FOCUS_IN_DISPLAYS:
        yield from _display_policy(phone)
    yield f"    KeyguardServiceDelegate\n      showing={locked}\n      inputRestricted={locked}"
    yield "      occluded=false\n      secure=false\n      dreaming=false\n      deviceHasKeyguard=true"
    yield "      screenState=SCREEN_STATE_ON\n      interactiveState=INTERACTIVE_STATE_AWAKE"
    yield f"      KeyguardStateMonitor\n        mIsShowing={locked}\n        mInputRestricted={locked}"


def _display_policy(phone: Phone) -> Lines:
    locked = _java(phone.handset.focus().locked)
    yield "    mAwake=true\n    mScreenOnEarly=true mScreenOnFully=true"
    if phone.android >= NOTIFICATION_SHADE:
        yield f"    isKeyguardShowing={locked}"
    else:
        yield f"    mStatusBar={_window_record('StatusBar')} isStatusBarKeyguard={locked}"
    yield f"    mShowingDream=false mDreamingLockscreen={locked}"


def _displays(phone: Phone) -> Lines:
    display = phone.handset.display()
    natural, size = "{}x{}".format(*display.natural), "{}x{}".format(*display.size)
    yield "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)"
    yield "  Display: mDisplayId=0 (organized)"
    yield f"    init={natural} {display.density}dpi mMinSizeOfResizeableTaskDp=220 cur={size} app={size}"
    if phone.android >= FOCUS_IN_DISPLAYS:
        yield from _focus(phone)
        yield "\n  DisplayPolicy"
        yield from _display_policy(phone)
    yield f"\n  DisplayRotation\n    mRotation={display.rotation} mDeferredRotationPauseCount=0"


def _windows(phone: Phone) -> Lines:
    yield "WINDOW MANAGER WINDOWS (dumpsys window windows)"
    windows = [_window_record("NavigationBar0"), _window_record("StatusBar"), _focused_window(phone)]
    for number, window in enumerate(dict.fromkeys(filter(None, windows))):
        yield f"  Window #{number} {window}:\n    mDisplayId=0\n    isOnScreen=true\n    isVisible=true"
    if phone.android < FOCUS_IN_DISPLAYS:
        yield from _focus(phone)


def _focus(phone: Phone) -> Lines:
    app = _activity_record(phone)
    if phone.android < BARE_FOCUSED_APP:
        app = f"AppWindowToken{{{_hash(app)} token=Token{{{_hash(app * 2)} {app}}}}}"
    yield f"\n  mCurrentFocus={_focused_window(phone) or 'null'}"
    yield f"  mFocusedApp={app}"


def _activity(phone: Phone, arguments: Sequence[str]) -> Lines:
    activity = phone.handset.focus().activity
    package, task, record = activity.partition("/")[0], _task(phone), _activity_record(phone)
    if "top" in arguments:
        yield f"TASK {package} id={task} userId=0"
        yield f"  ACTIVITY {short_activity(activity)} {_hash(activity)} pid={phone.handset.pid(package) or 0}"
        return
    yield "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)"
    yield "Display #0 (activities from top to bottom):"
    yield f"  * Task{{{_hash(package)} #{task} type=standard A={package} U=0 visible=true mode=fullscreen}}"
    yield f"    {'topResumedActivity=' if phone.android >= TOP_RESUMED else 'mResumedActivity: '}{record}"
    yield f"    * Hist  #0: {record}"
    yield f"      packageName={package} processName={package}"
    yield f"\n  ResumedActivity: {record}"
    if phone.android >= KEYGUARD_CONTROLLER:
        yield f"  KeyguardController:\n    mKeyguardShowing={_java(phone.handset.focus().locked)}"


def _input_method(phone: Phone, _: Sequence[str]) -> Lines:
    shown = _java(phone.handset.focus().keyboard)
    yield "Current Input Method Manager state:"
    yield f"  mCurMethodId={KEYBOARD}"
    yield f"  mRequestedShowExplicitly=false mShowForced=false\n  mInputShown={shown}"
    yield f"Input method service state for {KEYBOARD.partition('/')[2]}:"
    yield f"  mIsInputViewShown={shown} mStatusIcon=0"


def _display(phone: Phone, _: Sequence[str]) -> Lines:
    display = phone.handset.display()
    width, height = display.size
    frame = f"Rect(0, 0 - {width}, {height})"
    yield "DISPLAY MANAGER (dumpsys display)"
    yield (
        "  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, "
        f"uniqueId='local:{DISPLAY_ID}', physicalPort=0, orientation={display.rotation}, "
        f"logicalFrame={frame}, physicalFrame={frame}, deviceWidth={width}, deviceHeight={height}}}]"
    )
    yield "  mScreenState=ON"


def _package(phone: Phone, arguments: Sequence[str]) -> Lines:
    packages = [package for name, package in phone.packages().items() if name in arguments or not arguments]
    if not packages:
        yield f"Unable to find package: {arguments[0]}"
        return
    yield f"Activity Resolver Table:\n  Non-Data Actions:\n      {MAIN}:"
    for package in packages:
        yield from _filter(package)
    yield "\nPackages:"
    for package in packages:
        system = "SYSTEM " if package.system else ""
        flags = f"[ {system}HAS_CODE ALLOW_CLEAR_USER_DATA ALLOW_BACKUP ]"
        yield f"  Package [{package.name}] ({_hash(package.name)}):"
        yield f"    codePath={apk_path(package).rpartition('/')[0]}"
        yield f"    versionCode={package.version_code} minSdk=24 targetSdk={phone.api_level}"
        yield f"    versionName={package.version}"
        yield f"    flags={flags}\n    lastUpdateTime={BOOT:%Y-%m-%d %H:%M:%S}\n    pkgFlags={flags}"
        yield f"    User 0: installed=true hidden=false\n      firstInstallTime={BOOT:%Y-%m-%d %H:%M:%S}"


def _filter(package: Package) -> Lines:
    if package.activities:
        entry = entry_point(package)
        yield f"        {_hash(entry)} {short_activity(entry)} filter {_hash(entry + MAIN)}"
        yield f'          Action: "{MAIN}"\n          Category: "{HOME if package.home else LAUNCHER}"'


def _fixed(*lines: str) -> Callable[[Phone, Sequence[str]], Lines]:
    return lambda _phone, _arguments: iter(lines)


def _java(flag: bool) -> str:
    return str(flag).lower()


def _focused_window(phone: Phone) -> str | None:
    focus = phone.handset.focus()
    if focus.locked:
        return _window_record("NotificationShade" if phone.android >= NOTIFICATION_SHADE else "StatusBar")
    return _window_record(focus.window or focus.activity) if focus.window or focus.drawn else None


def _window_record(title: str) -> str:
    return f"Window{{{_hash(f'window {title}')} u0 {title}}}"


def _activity_record(phone: Phone) -> str:
    activity = phone.handset.focus().activity
    brace = "}" if Fault.STRAY_BRACE in phone.faults else ""
    return f"ActivityRecord{{{_hash(activity)} u0 {short_activity(activity)}{brace} t{_task(phone)}}}"


def _task(phone: Phone) -> int:
    package = phone.handset.focus().activity.partition("/")[0]
    return FIRST_TASK + [*phone.packages(), package].index(package)


def _hash(name: str) -> str:
    return f"{zlib.crc32(name.encode()) >> 4:x}"


SERVICES: dict[str, Callable[[Phone, Sequence[str]], Lines]] = {
    "SurfaceFlinger": _fixed(
        f'Display {DISPLAY_ID} (HWC display 0): port=0 pnpId=GGL displayName="Built-in"'
    ),
    "activity": _activity,
    "display": _display,
    "input_method": _input_method,
    "package": _package,
    "power": _fixed(
        "POWER MANAGER (dumpsys power)",
        "",
        "Power Manager State:",
        "  mWakefulness=Awake",
        "  mWakefulnessChanging=false",
        "  mHoldingDisplaySuspendBlocker=true",
    ),
    "window": _window,
}
