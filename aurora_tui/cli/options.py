"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from aurora_tui.cli.defaults import defaults_for
from aurora_tui.cli.group import COMMAND_FOLLOWS
from aurora_tui.workspace.paths import Workspace

CommandT = TypeVar("CommandT", bound=click.Command)


def _open_workspace(context: click.Context, _option: click.Parameter, root: Path) -> Workspace:
    workspace = Workspace(root)
    if not (context.resilient_parsing or context.meta.pop(COMMAND_FOLLOWS, False)):
        context.default_map = defaults_for(context, workspace)
    return workspace


def _waive_question(context: click.Context, _option: click.Parameter, given: bool) -> None:
    if given:
        from aurora_tui.workspace.trust import trusting_all

        context.with_resource(trusting_all())


workspace_option = click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default="aurora",
    show_default=True,
    envvar="AURORA_WORKSPACE",
    is_eager=True,
    callback=_open_workspace,
    help="The folder of your settings, form values, dataset and runs.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on standard output."
)
yes_option = click.option(
    "--yes", is_flag=True, help="Confirm the app on a physical phone without being asked."
)
trust_option = click.option(
    "--trust",
    is_flag=True,
    expose_value=False,
    callback=_waive_question,
    help="Let the workspace run its code without asking; also AURORA_TRUST=1.",
)
proposed_option = click.option(
    "--include-proposed", is_flag=True, help="Also check properties that nobody has accepted yet."
)
classifier_option = click.option(
    "--classifier",
    type=click.Choice(["clip", "light"]),
    default="clip",
    show_default=True,
    help="light needs no download, and is less often right.",
)
screens_argument = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)


def bundle(name: str, build: Callable[..., object], *flags: click.Option) -> Callable[[CommandT], CommandT]:
    """Add `flags` to a finished command, whose function gets `build(**their values)` as `name`."""

    def decorate(command: CommandT) -> CommandT:
        function = command.callback
        assert function is not None

        def gathered(**arguments: Any) -> object:
            values = {str(flag.name): arguments.pop(str(flag.name)) for flag in flags}
            return function(**arguments, **{name: build(**values)})

        command.params[:0] = flags
        command.callback = gathered
        return command

    return decorate


baseline_option = click.option(
    "--baseline",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="RUN",
    help="Say what is new, known and fixed since this earlier run. Give it once for each phone of that run.",
)
