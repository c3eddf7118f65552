"""A run's events, told in short lines."""

from dataclasses import dataclass
from typing import Any

from textual.content import Content

from aurora_tui import events
from aurora_tui.text import clock_time, counted
from aurora_tui.tui.text import plain

OUTCOMES: dict[events.Outcome, tuple[str, str, str]] = {
    "escaped": ("✓", "$text-success", "Escaped"),
    "changed": ("~", "$text-warning", "The screen changed, but is still in the way"),
    "stuck": ("✗", "$text-error", "Still stuck"),
}
VERDICTS: dict[events.Verdict, tuple[str, str]] = {
    "passed": ("✓", "$text-success"),
    "violated": ("✗", "$text-error"),
    "inconclusive": ("?", "$text-warning"),
}
REPLAYS = {
    "shown": ("!", "$text-error", "Still there"),
    "gone": ("✓", "$text-success", "Gone"),
    "lost": ("?", "$text-warning", "Not replayed"),
    "withdrawn": ("·", "$text-secondary", "False alarm withdrawn"),
}
ENDINGS = {"budget": "The budget is spent", "done": "Done", "stopped": "Stopped", "failed": "The run failed"}


@dataclass(frozen=True)
class NarrationLine:
    """An event as one line of a log."""

    symbol: str
    colour: str
    text: Content
    depth: int = 0
    """The level of indentation: 1 for a heuristic within a tarpit, and 2 for its steps."""

    def head(self, time: float) -> Content:
        """What comes before the text: the time, the indentation and the symbol."""
        when = "" if self.depth else clock_time(time)
        return Content.assemble((f"{when:>5} ", "dim"), "  " * self.depth, (self.symbol, self.colour), " ")


def narrate(event: events.Event) -> NarrationLine | None:
    """The line for an event, or None for one that other panes show."""
    return _of_navigation(event) or _of_checking(event) or _of_run(event)


def _of_navigation(event: events.Event) -> NarrationLine | None:
    match event:
        case events.TarpitFound(cause=cause):
            return _headline("●", "$text-warning", "Tarpit", cause)
        case events.HeuristicStarted(motif):
            return NarrationLine("▸", "$text-accent", plain(f"{motif} heuristic", "$text-accent"), 1)
        case events.ActionSent("tester", action, why):
            return NarrationLine("◆", "$text-accent", _action(action, why, "bold"), 2)
        case events.ActionSent("navigator", action, why):
            return NarrationLine("→", "$text-secondary", _action(action, why, "bold"), 2)
        case events.StepSkipped(why):
            return NarrationLine("·", "dim", plain(why, "dim"), 2)
        case events.FieldUnmatched(label):
            return NarrationLine(
                "?", "$text-warning", plain(f"No column fits “{label}”; add one in Values"), 2
            )
        case events.HeuristicEnded(outcome="changed" | "stuck" as outcome):
            symbol, colour, words = OUTCOMES[outcome]
            return NarrationLine(symbol, colour, Content.styled(words, "dim"), 2)
        case events.TarpitEnded(outcome, _, worked):
            symbol, colour, _words = OUTCOMES[outcome]
            title = "Escaped" if outcome == "escaped" else "Not escaped"
            return _headline(symbol, colour, title, f"by the {worked} heuristic" if worked else "")
    return None


def _of_checking(event: events.Event) -> NarrationLine | None:
    match event:
        case events.PropertyChecked(name, verdict, detail):
            return _headline(*VERDICTS[verdict], verdict.title(), f"{name}: {detail}" if detail else name)
        case events.BugSaved(title=title, status=status, steps=steps):
            return _headline("!", "$text-error", f"Bug, {status}", f"{title} ({counted(steps, 'step')})")
        case events.BaselineLoaded(runs, build, bugs):
            about = f"run {', '.join(runs)}, build {build.name}: {counted(len(bugs), 'known bug')}"
            return _headline("≡", "$text-primary", "Baseline", about)
        case events.BugReplayed(identity, outcome, detail):
            return _headline(*REPLAYS[outcome], f"{identity}: {detail}" if detail else identity)
    return None


def _of_run(event: events.Event) -> NarrationLine | None:
    match event:
        case events.RunStarted(app=app, seed=seed, build=build):
            tested = app if build.name == events.UNKNOWN else f"{app} {build.name}"
            return _headline("▶", "$text-primary", "Started", f"{tested}, seed {seed}")
        case events.ActionSent(_, action, why):
            return NarrationLine("→", "dim", _action(action, why, ""))
        case events.GeneratorRan(actions):
            return NarrationLine("⋯", "dim", plain(f"The generator sent {counted(actions, 'action')}"))
        case events.MotifOverridden(motif=motif):
            return _headline("◆", "$text-accent", "Override", f"this screen is {motif}")
        case events.AppFailed(kind, summary):
            return _headline("!", "$text-error", events.FAILURE_NAMES[kind], summary)
        case events.Gap(seconds):
            return NarrationLine(
                "i", "$text-warning", plain(f"The phone is back, after {clock_time(seconds)}")
            )
        case events.Notice(text):
            return NarrationLine("i", "$text-secondary", plain(text))
        case events.ActionRefused(why=why):
            return _headline("⊘", "$text-warning", "Refused", why)
        case events.RunEnded(reason, detail):
            return _headline(
                "■", "$text-error" if reason == "failed" else "$text-primary", ENDINGS[reason], detail
            )
    return None


def _headline(symbol: str, colour: str, title: str, detail: str) -> NarrationLine:
    return NarrationLine(symbol, colour, _with_reason(Content.styled(title, f"bold {colour}"), detail))


def _with_reason(what: Content, why: str) -> Content:
    return Content.assemble(what, "  ", plain(why)) if why else what


def _action(action: dict[str, Any], why: str, style: str) -> Content:
    verb = str(action["action"]).replace("_", " ")
    return _with_reason(plain(verb, style), why.removeprefix(f"{verb} "))
