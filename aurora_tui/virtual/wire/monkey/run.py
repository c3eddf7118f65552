"""One run of Monkey. It takes its time from the phone's clock, so a seed repeats it."""

import math
from random import Random

from aurora_tui.virtual import costs
from aurora_tui.virtual.log import Crash, Failure
from aurora_tui.virtual.wire.commands.system import FINGERPRINT
from aurora_tui.virtual.wire.intents import LAUNCHER, Intent
from aurora_tui.virtual.wire.jobs import Program, wait, work
from aurora_tui.virtual.wire.monkey.gestures import Gesture, Gestures
from aurora_tui.virtual.wire.monkey.options import MINUTES, Options, parse_options
from aurora_tui.virtual.wire.shell.call import Call

PROCESS_NAME = "com.android.commands.monkey"
NO_ACTIVITIES = 252


def monkey(call: Call) -> Program:
    """Run `monkey`, which injects random events."""
    call.print(*(f"  bash arg: {argument}" for argument in call.args))
    return Monkey(call, parse_options(call.args, fork=False)).run()


def pushed_monkey(call: Call) -> Program:
    """Run APE or Fastbot, as a Monkey that takes their options and holds UiAutomation."""
    options = parse_options(call.args, fork=True)
    with call.phone.automation():
        if options.count is None:
            call.follow_clock()
        return (yield from Monkey(call, options).run())


class Monkey:
    """One run of Monkey, which prints what the real one would."""

    def __init__(self, call: Call, options: Options) -> None:
        call.process.name = call.process.command_line = PROCESS_NAME
        call.warn(f"args: [{', '.join(call.args)}]")
        self._call = call
        self._phone = call.phone
        self._options = options
        self._seed = options.numbers.get("-s") or round(call.phone.date.timestamp() * 1000)
        self._random = Random(self._seed)
        self._injected = 0
        self._aborted = False

    def run(self) -> Program:
        """Inject events until the count or the time is used up, or until an app's failure aborts the run."""
        options, handset = self._options, self._phone.handset
        categories = options.categories or [LAUNCHER]
        self._tell(f":Monkey: seed={self._seed} count={options.count}")
        self._tell(*(f":AllowPackage: {name}" for name in options.packages))
        self._tell(*(f":IncludeCategory: {name}" for name in categories))
        found = [app for each in categories for app, _ in Intent(category=each).resolve(self._phone)]
        if not (apps := [app for app in found if self._allows(app.name)]):
            self._call.print("** No activities found to run, monkey aborted.")
            return NO_ACTIVITIES
        mix = options.mix()
        self._tell(
            "// Event percentages:",
            *(f"//   {n}: {round(share, 6)}%" for n, share in enumerate(mix.values())),
        )
        started = self._phone.now
        handset.control(self._may_start)
        handset.log.on_failure = self._report
        try:
            yield from self._inject(Gestures(self._phone, self._random, mix, apps))
        finally:
            handset.control(None)
            handset.log.on_failure = None
        self._phone.freeze_rotation(0)
        self._phone.thaw_rotation()
        return self._sum_up(round((self._phone.now - started) * 1000))

    def _inject(self, gestures: Gestures) -> Program:
        numbers = self._options.numbers
        count = math.inf if self._options.count is None else self._options.count
        deadline = self._phone.now + numbers.get(MINUTES, math.inf) * 60
        gesture = gestures.app_switch()
        while self._injected < count and self._phone.now < deadline:
            events = int(min(gesture.events, count - self._injected))
            yield work(events * costs.MONKEY_EVENT)
            if self._aborted:
                break
            self._injected += events
            if events == gesture.events:
                self._perform(gesture)
            if gesture.throttled and self._injected < count and (throttle := numbers.get("--throttle")):
                if "--randomize-throttle" in self._options.switches:
                    throttle = self._random.randint(1, throttle)
                self._tell(f"Sleeping for {throttle} milliseconds", level=2)
                yield wait(throttle / 1000)
            gesture = gestures.next()
        return 0

    def _perform(self, gesture: Gesture) -> None:
        self._tell(gesture.report, level=2 if gesture.key else 1)
        before = self._package_in_front() if gesture.key == "BACK" else None
        gesture.effect()
        # Android asks before Back may uncover another app, and keeps the activity if Monkey refuses.
        if before and self._allows(before) and not self._allows(after := self._package_in_front()):
            self._call.print(f"    // activityResuming({after})")
            self._tell(f"    // Rejecting resume of package {after}")
            self._phone.handset.launch(before)

    def _sum_up(self, milliseconds: int) -> int:
        call, count = self._call, self._options.count
        if self._aborted:
            call.print("** Monkey aborted due to error.")
        call.print(f"Events injected: {self._injected}")
        self._tell(":Sending rotation degree=0, persist=false")
        self._tell(":Dropped: keys=0 pointers=0 trackballs=0 flips=0 rotations=0")
        call.print(
            f"## Network stats: elapsed time={milliseconds}ms "
            f"(0ms mobile, 0ms wifi, {milliseconds}ms not connected)"
        )
        if self._aborted and (count is None or self._injected < count - 1):
            call.warn(
                f"** System appears to have crashed at event {self._injected} "
                f"of {count} using seed {self._seed}"
            )
            return self._injected
        self._tell("// Monkey finished")
        return 0

    def _report(self, failure: Failure) -> None:
        if isinstance(failure, Crash):
            self._aborted |= "--ignore-crashes" not in self._options.switches
            lines = [
                f"CRASH: {failure.package} (pid {failure.pid})",
                f"Short Msg: {failure.exception}",
                f"Long Msg: {failure.headline}",
                f"Build Label: {FINGERPRINT}",
                *failure.trace.split("\n"),
                "",
            ]
            self._call.warn(*(f"// {line}" for line in lines))
        else:
            self._aborted |= "--ignore-timeouts" not in self._options.switches
            self._call.warn(f"// NOT RESPONDING: {failure.package} (pid {failure.pid})", failure.report)

    def _may_start(self, activity: str) -> bool:
        name = activity.partition("/")[0]
        package = self._phone.packages().get(name)
        allowed = self._allows(name) or bool(package and package.home)
        verdict = "Allowing" if allowed else "Rejecting"
        self._tell(f"    // {verdict} start of {Intent(component=activity)} in package {name}")
        return allowed

    def _allows(self, package: str) -> bool:
        return not self._options.packages or package in self._options.packages

    def _package_in_front(self) -> str:
        return self._phone.handset.focus().activity.partition("/")[0]

    def _tell(self, *lines: str, level: int = 1) -> None:
        if self._options.verbosity >= level:
            self._call.print(*lines)
