"""Where an option's value comes from: its flag, else the environment, else `aurora.toml`."""

import os
from collections.abc import Collection
from typing import Any

import click
from click.core import ParameterSource

from aurora_tui.errors import InputError
from aurora_tui.workspace.paths import Workspace

SETTABLE = (
    *("serial", "app", "apk", "adb_server", "web", "allow_origin"),
    *("actions", "minutes", "explorer", "navigator", "navigator_after", "persona", "coverage_file"),
    *("shrink_minutes", "classifier", "graphics"),
    *("reasoner", "llm_model", "llm_input", "llm_budget", "llm_prices", "llm_effort", "llm_timeout"),
)
"""The flags that the environment and `aurora.toml` may set.

`--yes`, `--test-phone` and `--trust` are left out, since a file must not vouch for a phone or for itself.
"""
NEVER_WRITTEN = ("llm_endpoint", "llm_key")
"""Settings that `aurora.toml` may not hold, since they say where screenshots and a key are sent."""


def defaults_for(context: click.Context, workspace: Workspace) -> dict[str, Any]:
    """The defaults of a command's options, from the environment or else from `aurora.toml`."""
    from aurora_tui.workspace.settings import ENCODING, Settings

    written = Settings.load(workspace).defaults
    for name, node in written.items():
        if name in NEVER_WRITTEN:
            raise node.error(
                f"{name} is never read from a file, which others may share; set {_variable_of(name)}"
            )
        node.check(name, "setting", (*SETTABLE, ENCODING))
    defaults = {}
    for parameter in context.command.params:
        flag = parameter.opts[0].removeprefix("--").replace("-", "_")
        variable = _variable_of(flag)
        try:
            if flag in SETTABLE and os.environ.get(variable):
                defaults[str(parameter.name)] = _converted(os.environ[variable], parameter, context)
            elif flag in written:
                defaults[str(parameter.name)] = _converted(written[flag].value, parameter, context)
        except click.BadParameter as error:
            cause = f"{flag} is wrong: {error.message}"
            raise (
                InputError.at(variable, cause) if os.environ.get(variable) else written[flag].error(cause)
            ) from None
    return defaults


def was_typed(name: str) -> bool:
    """Whether an option of the current command was given on the command line."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def written_settings() -> set[str]:
    """The options of the current command whose values come from `aurora.toml`."""
    source_of = click.get_current_context().get_parameter_source
    defaulted = (name for name in SETTABLE if source_of(name) is ParameterSource.DEFAULT_MAP)
    return {name for name in defaulted if not os.environ.get(_variable_of(name))}


def outranked(flags: dict[str, Any], rivals: Collection[str]) -> dict[str, Any]:
    """The flags, less the defaults of any `rivals` that a typed one excludes."""
    typed = set(filter(was_typed, rivals))
    return {name: value for name, value in flags.items() if not typed or name in typed or name not in rivals}


def _variable_of(flag: str) -> str:
    return f"AURORA_{flag.upper()}"


def _converted(value: object, parameter: click.Parameter, context: click.Context) -> object:
    if parameter.multiple:
        listed = value if isinstance(value, list) else str(value).split(",")
        return [parameter.type.convert(str(item).strip(), parameter, context) for item in listed]
    if isinstance(value, list | dict | bool):
        raise click.BadParameter("it must be one text or number")
    return parameter.type.convert(str(value), parameter, context)
