"""`am`, which starts and stops apps."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.virtual import costs
from aurora_tui.virtual.handset import Delivery, Package
from aurora_tui.virtual.wire.commands.system import SERVICE_FAILED, illegal_argument, unknown_command
from aurora_tui.virtual.wire.intents import Intent, Match, entry_point, short_activity
from aurora_tui.virtual.wire.jobs import Program, wait
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.shell.call import Call, CommandError

INDUCED_CRASH = "android.app.RemoteServiceException$CrashedByAdbException"
MAIN_THREAD = (
    "android.app.ActivityThread.throwRemoteServiceException(ActivityThread.java:2084)",
    "android.os.Looper.loop(Looper.java:294)",
    "android.app.ActivityThread.main(ActivityThread.java:8177)",
)
ALREADY_IN_FRONT = "intent has been delivered to currently running top-most instance."
BROUGHT_TO_FRONT = "its current task has been brought to the front"
UNKNOWN, TIMED_OUT = "UNKNOWN (0)", "UNKNOWN (-1)"
NEW_TASK = 0x10000000
"""The flag that `am` adds to every intent."""
LAUNCH_STATES = 10
"""The version of Android that prints `LaunchState` in place of `ThisTime`."""
WAIT_SECONDS = 10
POLL_SECONDS = 0.05


def am(call: Call) -> Program | None:
    """Run `am`, which starts, stops or crashes an app, or acknowledges a broadcast."""
    phone = call.phone
    match call.args:
        case ["start" | "start-activity", *arguments] if arguments:
            return _start(call, Intent.parse(arguments))
        case ["force-stop", *_, package]:
            phone.force_stop(package)
        case ["crash", *_, package]:
            if pid := phone.handset.pid(package):
                phone.handset.log.crash(package, pid, INDUCED_CRASH, "shell-induced crash", MAIN_THREAD)
                phone.stop(package)
        case ["broadcast", *arguments] if arguments:
            call.print(f"Broadcasting: {Intent.parse(arguments)}", "Broadcast completed: result=0")
        case ["get-current-user"]:
            call.print(0)
        case ["start" | "start-activity" | "force-stop" | "crash" | "broadcast" as command]:
            raise illegal_argument(call, f'Argument expected after "{command}"')
        case _:
            raise unknown_command(call)
    return None


def _start(call: Call, intent: Intent) -> Program:
    phone, handset = call.phone, call.phone.handset
    call.print(f"Starting: {intent}")
    package, activity = _target(phone, intent)
    if "-S" in intent.switches:
        phone.force_stop(package.name)
    began = phone.now
    phone.spend(costs.LAUNCH)
    was_running = handset.pid(package.name) is not None
    was_in_front = was_running and handset.focus().activity.startswith(f"{package.name}/")
    if intent.data or intent.extras or activity != package.activities[0]:
        is_started = handset.deliver(package.name, Delivery(activity, intent.data, intent.extras))
    else:
        handset.launch(package.name)
        is_started = not was_running
    waits = "-W" in intent.switches
    if not is_started:
        tell = call.print if waits else call.warn
        tell(f"Warning: Activity not started, {ALREADY_IN_FRONT if was_in_front else BROUGHT_TO_FRONT}")
    if waits:
        while not handset.focus().drawn and phone.now - began < WAIT_SECONDS:
            yield wait(POLL_SECONDS)
        state = ("WARM" if was_running else "COLD") if is_started else UNKNOWN if was_in_front else "HOT"
        call.print(*_wait_result(phone, package, state, round((phone.now - began) * 1000)))
    return 0


def _wait_result(phone: Phone, package: Package, state: str, milliseconds: int) -> Iterator[str]:
    """What `am start -W` prints at the end. Only a launch that got on the display is timed."""
    focus, alive = phone.handset.focus(), phone.handset.pid(package.name) is not None
    total = 0 if state == UNKNOWN else milliseconds
    timed = focus.drawn and alive and not focus.locked
    yield f"Status: {'ok' if focus.drawn else 'timeout'}"
    if phone.android >= LAUNCH_STATES:
        yield f"LaunchState: {state if timed else UNKNOWN if focus.drawn else TIMED_OUT}"
    yield f"Activity: {short_activity(focus.activity if alive else entry_point(package))}"
    if timed and phone.android < LAUNCH_STATES:
        yield f"ThisTime: {total}"
    if timed:
        yield f"TotalTime: {total}"
    yield f"WaitTime: {milliseconds}"
    yield "Complete"


def _target(phone: Phone, intent: Intent) -> Match:
    if found := intent.resolve(phone):
        return found[0]
    if not intent.component:
        sent = replace(intent, flags=intent.flags or hex(NEW_TASK))
        raise CommandError(f"Error: Activity not started, unable to resolve {sent}")
    name, _, activity = intent.component.partition("/")
    package = phone.packages().get(name)
    if package and activity in package.activities:
        raise CommandError(
            "\nException occurred while executing 'start':\njava.lang.SecurityException: "
            f"Permission Denial: starting {intent} from null (uid=2000) not exported",
            SERVICE_FAILED,
        )
    raise CommandError(f"Error type 3\nError: Activity class {{{intent.component}}} does not exist.")
