"""`refine`: repair the property behind a false alarm."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.defaults import was_typed
from aurora_tui.cli.options import classifier_option, json_option, trust_option, workspace_option, yes_option
from aurora_tui.cli.output import print_json, print_lines, print_notice
from aurora_tui.cli.reasoner import typed_reasoner_options
from aurora_tui.cli.replay import confirm_replay
from aurora_tui.cli.target import target_options
from aurora_tui.errors import InputError, RunError
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.refine.false_alarm import Advice, FalseAlarm
    from aurora_tui.refine.history import Revision

EXAMPLES = """\b
Examples:
  aurora-tui refine aurora/runs/RUN/bugs/NAME
  aurora-tui refine aurora/runs/RUN/bugs/NAME --try --apply
  aurora-tui refine aurora/runs/RUN/bugs/NAME --reasoner llm --llm-model NAME
  aurora-tui refine aurora/runs/RUN/bugs/NAME --real-bug
  aurora-tui refine aurora/properties/NAME.toml --undo
"""


@target_options
@typed_reasoner_options
@click.command(epilog=EXAMPLES)
@click.argument("path", metavar="BUG", type=click.Path(path_type=Path))
@click.option(
    "--apply",
    "chosen",
    type=click.IntRange(1),
    is_flag=False,
    flag_value=1,
    default=None,
    metavar="[N]",
    help="Write the first change, or the Nth, into the property's file.",
)
@click.option("--try", "on_phone", is_flag=True, help="Replay the bug on the phone to try changed steps.")
@click.option("--real-bug", is_flag=True, help="Only mark it as real: no refinement may then hide it.")
@click.option("--false-alarm", is_flag=True, help="Refine it although it was marked as real.")
@click.option("--history", is_flag=True, help="List the property's refinements.")
@click.option("--undo", is_flag=True, help="Take back the property's latest refinement.")
@click.option("--persona", default="", metavar="NAME", help="Use this persona's row of the form values.")
@click.option("--test-phone", is_flag=True, help="This physical phone is nobody's own.")
@yes_option
@workspace_option
@trust_option
@classifier_option
@json_option
def refine(
    choice: TargetChoice,
    endpoint: Endpoint | None,
    path: Path,
    chosen: int | None,
    on_phone: bool,
    real_bug: bool,
    false_alarm: bool,
    history: bool,
    undo: bool,
    persona: str,
    test_phone: bool,
    yes: bool,
    workspace: Workspace,
    classifier: str,
    as_json: bool,
) -> None:
    """Repair the property behind a false alarm.

    BUG is its folder; for --history and --undo the property's file will do. Changes are shown as diffs, and
    none is made without --apply. Exits with 3 if there is no change to propose.
    """
    from aurora_tui.check.folder import rule, ruling_of, workspace_around
    from aurora_tui.refine.false_alarm import FalseAlarm

    if sum((real_bug, history, undo, bool(chosen or on_phone or false_alarm))) > 1:
        raise click.UsageError("--real-bug, --history and --undo each go alone.")
    folder = path.parent if path.is_file() else path
    workspace = workspace if was_typed("workspace") else workspace_around(folder) or workspace
    if history or undo:
        _show_or_undo_refinements(
            path if path.suffix.lower() == ".toml" else _file_of(folder, workspace), undo, as_json
        )
        return
    if real_bug:
        _mark_as_real(folder, as_json)
        return
    alarm = FalseAlarm(folder, workspace)
    if ruling_of(folder) == "real bug" and not false_alarm:
        raise InputError.at(folder, "it is marked as a real bug; add --false-alarm if it is not")
    if on_phone:
        choice = confirm_replay(folder, alarm.bug, workspace, choice)
    rule(folder, "false alarm")
    options = RunOptions(persona=persona, test_phone=test_phone, navigator="off")
    with _consulting(endpoint, alarm, workspace) if endpoint else nullcontext():
        advice = _on_phone(alarm, choice, options, workspace, classifier, yes) if on_phone else alarm.advise()
    _present(alarm, advice, chosen, as_json)


@contextmanager
def _consulting(endpoint: Endpoint, alarm: "FalseAlarm", workspace: Workspace) -> Iterator[None]:
    """Have a language model advise on a false alarm for the length of a block, and say what that took."""
    from aurora_tui.generate.llm.model import LanguageModel
    from aurora_tui.refine.model_changes import ModelAdviser

    with closing(LanguageModel(endpoint, workspace, print_notice)) as model:
        alarm.consult(ModelAdviser.of(model, workspace, alarm.bug.app))
        yield
    print_notice(f"The model took {model.usage}.")


def _file_of(folder: Path, workspace: Workspace) -> Path:
    from aurora_tui.check.folder import load_bug
    from aurora_tui.refine.false_alarm import property_file

    return property_file(load_bug(folder).name, workspace)


def _mark_as_real(folder: Path, as_json: bool) -> None:
    from aurora_tui.check.folder import load_bug, rule

    bug = load_bug(folder)
    rule(folder, "real bug")
    if as_json:
        print_json({"bug": bug.name, "ruling": "real bug"})
    else:
        print_lines([f"Marked as a real bug: {bug.title}"])


def _show_or_undo_refinements(path: Path, undo: bool, as_json: bool) -> None:
    from aurora_tui.refine.history import revisions_of
    from aurora_tui.refine.history import undo as take_back

    if not path.is_file():
        raise InputError.at(path, "there is no such file")
    shown = [take_back(path)] if undo else revisions_of(path)
    if as_json:
        print_json(
            {"property": str(path), "undone" if undo else "revisions": [_record(r, path) for r in shown]}
        )
    elif undo:
        print_lines([f"Took back: {shown[0].remedy}"])
    else:
        lines = [line for r in shown for line in (*r.story(path), "")]
        print_lines(lines[:-1] or [f"{path} has not been refined."])


def _on_phone(
    alarm: "FalseAlarm",
    choice: TargetChoice,
    options: RunOptions,
    workspace: Workspace,
    classifier: str,
    yes: bool,
) -> "Advice":
    from aurora_tui.cli.launch import launch

    (result,) = launch(
        choice,
        options,
        workspace,
        classifier,
        alarm.advise_on_phone,
        confirmed=yes,
        clears=True,
    )
    if result.value is None:
        raise RunError("The replay was stopped before its end.")
    return result.value


def _present(alarm: "FalseAlarm", advice: "Advice", chosen: int | None, as_json: bool) -> None:
    from aurora_tui.refine.history import apply

    offers, path = advice.offers, alarm.path
    if offers and chosen:
        if chosen > len(offers):
            raise InputError(f"There is no change {chosen}; the last is {len(offers)}.")
        apply(offers[chosen - 1].revision, path)
    if as_json:
        changes = [_record(o.revision, path) | {"tried": o.is_tried, "proof": o.proof} for o in offers]
        applied = chosen if offers else None
        print_json({"property": str(path), "changes": changes, "applied": applied, "remarks": advice.remarks})
    elif offers:
        print_lines(_lines(alarm, advice, chosen))
    if not offers:
        raise RunError(" ".join(advice.remarks))


def _lines(alarm: "FalseAlarm", advice: "Advice", chosen: int | None) -> list[str]:
    subject = alarm.subject
    meant = {
        "When": subject.precondition.words,
        "Do": subject.interaction.words,
        "Then": subject.postcondition.words,
    }
    lines = [subject.title, *(f"  {name:5} {words}" for name, words in meant.items() if words)]
    lines += [f"  {'Seen':5} {alarm.bug.actual}", ""]
    for number, offer in enumerate(advice.offers, 1):
        if chosen in (None, number):
            lines += [
                f"{number}. {offer.blame}",
                f"   {offer.proof}",
                "",
                *offer.revision.diff(alarm.path),
                "",
            ]
    if chosen:
        return [*lines, *advice.remarks, f"Applied to {alarm.path}. --undo takes it back."]
    untried = "" if all(offer.is_tried for offer in advice.offers) else " --try tries new steps on the phone."
    # Without the phone, other changes may be offered under the same numbers.
    flags = "--try --apply" if was_typed("on_phone") else "--apply"
    which = f"one: {flags} N" if len(advice.offers) > 1 else f"it: {flags}"
    return [*lines, *advice.remarks, f"Nothing was changed. To take {which}.{untried}"]


def _record(revision: "Revision", path: Path) -> dict[str, object]:
    told = {"part": revision.fault, "finding": revision.finding, "remedy": revision.remedy}
    return {**told, "diff": "\n".join(revision.diff(path))} | (
        {"applied": revision.applied} if revision.applied else {}
    )
