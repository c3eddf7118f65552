"""`generate`: try an app's features, and propose properties."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.defaults import was_typed
from aurora_tui.cli.models import load_encoder_with_progress
from aurora_tui.cli.options import classifier_option, json_option, trust_option, workspace_option, yes_option
from aurora_tui.cli.output import print_json, print_lines, print_notice
from aurora_tui.cli.reasoner import reasoner_options
from aurora_tui.cli.run_options import brief_run_options
from aurora_tui.cli.target import target_options
from aurora_tui.errors import InputError
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.generate.reasoner import Proposal
    from aurora_tui.generate.recordings.proposing import TaskReport

EXAMPLES = """\b
Examples:
  aurora-tui generate --demo notes --actions 1500 --seed 1
  aurora-tui generate --demo notes --reasoner llm --llm-endpoint http://localhost:8080/v1 --llm-model NAME
  aurora-tui generate --demo notes --goal "deleting a note lowers the count"
  aurora-tui generate --replay droidbot-output
  aurora-tui generate --from-evidence
  aurora-tui check --demo notes --include-proposed --actions 1500
"""
PLACES_NAMED = 4
HEADINGS = {
    "suspect": "May have met a bug",
    "held": "Held on a fresh run",
    "untried": "Held on their evidence, and got no verdict on a fresh run",
}


@target_options
@brief_run_options
@reasoner_options
@click.command(epilog=EXAMPLES)
@click.option("--goal", metavar="TEXT", help="Propose only this feature or rule, given in plain words.")
@click.option("--from-evidence", is_flag=True, help="Use no phone: propose again from the stored evidence.")
@yes_option
@workspace_option
@trust_option
@classifier_option
@json_option
def generate(
    choice: TargetChoice,
    options: RunOptions,
    endpoint: Endpoint | None,
    goal: str | None,
    from_evidence: bool,
    yes: bool,
    workspace: Workspace,
    classifier: str,
    as_json: bool,
) -> None:
    """Try an app's features, and propose properties.

    Proposals are written to the workspace's properties folder, and are checked only once they are accepted,
    or with `check --include-proposed`. Each crash, ANR and error on the way is replayed, shortened and saved
    in the run's folder. Exits with 1 if there is one that is not muted.
    """
    from aurora_tui.cli.launch import launch
    from aurora_tui.cli.summary import Summary, bug_data, bug_lines
    from aurora_tui.cli.trust import confirm_check
    from aurora_tui.generate.reasoner import Request
    from aurora_tui.generate.reasoning import reasoning
    from aurora_tui.generate.task import Generation
    from aurora_tui.launch.request import with_budget
    from aurora_tui.screen.masking import mask_text
    from aurora_tui.screen.trace import read_trace
    from aurora_tui.workspace.values.form_values import sheet_secrets

    if goal is not None and not goal.strip():
        raise InputError('--goal needs a feature or a rule, such as "deleting a bill lowers the total".')
    if goal and (from_evidence or choice.replay):
        raise InputError("--goal is tried on the app, so it cannot go with --from-evidence or --replay.")
    if from_evidence:
        if endpoint or choice.virtual or was_typed("web") or choice.serial or choice.apk:
            raise InputError("--from-evidence uses no phone and no language model; only --app narrows it.")
        _propose_again(workspace, choice.app, as_json=as_json)
        return
    confirm_check(workspace, choice, options, endpoint)
    with reasoning(endpoint, workspace, print_notice) as (reasoner_for, usage):
        request = Request(goal, options.actions or Request.actions) if goal else None
        work = Generation(reasoner_for, read_trace(choice.replay) if choice.replay else None, request)
        # A recording is read and not explored, so no screen needs the large model.
        classifier = "light" if choice.replay else classifier
        results = launch(
            choice, with_budget(options), workspace, classifier, work, confirmed=yes, clears=True
        )
    summary = Summary(results)
    findings, secrets = summary.findings(workspace), sheet_secrets(workspace)
    features = [
        {"goal": mask_text(goal, secrets), "pattern": "", "executed": is_done}
        for leader in work.leaders
        for goal, is_done in leader.features.items()
    ] + [
        {
            "goal": mask_text(each.goal, secrets),
            "pattern": each.pattern.name,
            "executed": each in queue.executed,
        }
        for queue in work.queues
        for each in queue.features
    ]
    features += (
        {"goal": each.goal, "pattern": "", "executed": True} for each in work.tasks if each.proposals
    )
    executed = sum(bool(each["executed"]) for each in features)
    if as_json:
        counts = {"functionalities": len(features), "executed": executed, "tokens": work.tokens}
        llm = {"llm": usage.as_data()} if usage else {}
        found = {"features": features, "bugs": list(map(bug_data, findings))}
        tasks = {"tasks": list(map(_task_data, work.tasks))} if work.recording else {}
        asked = {"reason": work.unfound or None} if goal else {}
        print_json(summary.data() | counts | llm | found | tasks | asked | _as_data(work.proposals))
    elif work.recording:
        print_lines([*([f"Model    {usage}"] if usage else []), *_task_lines(work.tasks)])
    else:
        tokens = [f"Model    {usage}"] if usage else []
        counts_line = f"Features {len(features)} found, {executed} carried out"
        outcome = _goal_lines(work.proposals, work.unfound) if goal else _as_lines(work.proposals)
        print_lines([*summary.lines(), counts_line, *tokens, *outcome, *bug_lines(findings)])
    summary.exit_unless_fine(findings)


def _propose_again(workspace: Workspace, app: str | None, *, as_json: bool) -> None:
    from aurora_tui.cli.trust import confirm_trust
    from aurora_tui.generate.task import synthesise_again
    from aurora_tui.workspace.trust import python_risks

    confirm_trust(python_risks(workspace.properties))
    proposals = synthesise_again(workspace, app, cache(load_encoder_with_progress))
    if as_json:
        print_json(_as_data(proposals))
    else:
        print_lines(list(_as_lines(proposals)))


def _goal_lines(proposals: Mapping[Path, "Proposal"], reason: str) -> Iterator[str]:
    """What came of plain words: the rule in its own words, or what could not be found."""
    for path, proposal in proposals.items():
        subject = proposal.property
        yield from ("", f"Proposed: {subject.title}", f"  {subject.postcondition.words}")
        yield from (f"  {line}" for line in (proposal.remark, path) if line)
    if not proposals:
        yield from ("", f"No new rule. {reason}".strip())


def _task_data(task: "TaskReport") -> dict[str, object]:
    return {"steps": task.steps, "properties": list(map(str, task.proposals)), "reason": task.reason or None}


def _task_lines(tasks: Sequence["TaskReport"]) -> Iterator[str]:
    """What came of a recording: each rule, and then each reason for none with the steps that it is about."""
    yield f"Proposed {counted(sum(len(task.proposals) for task in tasks), 'new property', 'new properties')}"
    places = defaultdict(list)
    for task in tasks:
        for path, proposal in task.proposals.items():
            yield from ("", f"{task.place.capitalize()}: {proposal.property.title}", f"  {path}")
        if task.reason:
            places[task.reason].append(task.place)
    for reason, steps in places.items():
        more = f" and {len(steps) - PLACES_NAMED} more" if steps[PLACES_NAMED:] else ""
        yield from ("", f"No rule for {', '.join(steps[:PLACES_NAMED])}{more}:", f"  {reason}")
    if not tasks:
        yield "No step of the recording leads from one saved screen to another."


def _as_data(proposals: Mapping[Path, "Proposal"]) -> dict[str, object]:
    suspects = [str(path) for path, proposal in proposals.items() if proposal.standing == "suspect"]
    return {"properties": list(map(str, proposals)), "suspects": suspects}


def _as_lines(proposals: Mapping[Path, "Proposal"]) -> Iterator[str]:
    yield f"Proposed {len(proposals)} new propert{'y' if len(proposals) == 1 else 'ies'}"
    for standing, heading in HEADINGS.items():
        if paths := [path for path, proposal in proposals.items() if proposal.standing == standing]:
            yield from ("", f"{heading}:")
            yield from (f"  {path}" for path in paths)
