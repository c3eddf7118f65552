"""`am`, which starts and stops apps."""

from aurora_tui.virtual import costs
from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.commands.system import SERVICE_FAILED, illegal_argument, unknown_command
from aurora_tui.virtual.wire.intents import Intent, entry_point, short_activity
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.shell.call import Call, CommandError

INDUCED_CRASH = "android.app.RemoteServiceException$CrashedByAdbException"
MAIN_THREAD = (
    "android.app.ActivityThread.throwRemoteServiceException(ActivityThread.java:2084)",
    "android.os.Looper.loop(Looper.java:294)",
    "android.app.ActivityThread.main(ActivityThread.java:8177)",
)


def am(call: Call) -> None:
    """Run `am`, which starts, stops or crashes an app, or acknowledges a broadcast."""
    phone = call.phone
    match call.args:
        case ["start" | "start-activity", *arguments] if arguments:
            _start(call, Intent.parse(arguments))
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


def _start(call: Call, intent: Intent) -> None:
    phone = call.phone
    call.print(f"Starting: {intent}")
    package = _target(phone, intent)
    if "-S" in intent.switches:
        phone.force_stop(package.name)
    phone.spend(costs.LAUNCH)
    running = phone.handset.pid(package.name) is not None
    phone.handset.launch(package.name)
    if running:
        call.warn("Warning: Activity not started, its current task has been brought to the front")
    if "-W" in intent.switches:
        milliseconds = round(costs.LAUNCH * 1000)
        call.print(
            "Status: ok",
            f"LaunchState: {'HOT' if running else 'COLD'}",
            f"Activity: {short_activity(phone.handset.focus().activity)}",
            f"TotalTime: {milliseconds}",
            f"WaitTime: {milliseconds}",
            "Complete",
        )


def _target(phone: Phone, intent: Intent) -> Package:
    if found := intent.resolve(phone):
        return found[0]
    if not intent.component:
        raise CommandError(f"Error: Activity not started, unable to resolve {intent}")
    name, _, activity = intent.component.partition("/")
    package = phone.packages().get(name)
    if package and activity in package.activities and entry_point(package) != intent.component:
        raise CommandError(
            "\nException occurred while executing 'start':\njava.lang.SecurityException: "
            f"Permission Denial: starting {intent} from null (uid=2000) not exported",
            SERVICE_FAILED,
        )
    raise CommandError(f"Error type 3\nError: Activity class {{{intent.component}}} does not exist.")
