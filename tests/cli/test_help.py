import shlex

import click
import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora


def commands(command=aurora, path=()):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*path, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_help_has_examples_that_use_real_flags(path):
    shown = CliRunner().invoke(aurora, [*path, "--help"]).stdout
    lines = [line.strip() for line in shown.partition("Examples:")[2].splitlines()]
    examples = [shlex.split(line.partition("   ")[0])[1:] for line in lines if line.startswith("aurora-tui")]
    assert any(tuple(words[: len(path)]) == path for words in examples)
    for words in examples:
        named = max((each for each in COMMANDS if tuple(words[: len(each)]) == each), key=len)
        command = COMMANDS[named]
        _, left_over, _ = command.make_parser(click.Context(command)).parse_args(words[len(named) :])
        assert not left_over


def complete(**variables):
    return CliRunner().invoke(aurora, prog_name="aurora-tui", env=variables).stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_completion_script(shell):
    assert f"_AURORA_TUI_COMPLETE={shell}_complete" in complete(_AURORA_TUI_COMPLETE=f"{shell}_source")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("doc", "plain,doctor"),
        ("doctor --sel", "plain,--self-test"),
        ("run --demo notes --navigator p", "plain,paper"),
        ("run --explorer f", "plain,fastbot"),
        ("phone --demo no", "plain,notes"),
        ("check --demo tu", "plain,tunes"),
        ("check --demo my", "file,my"),
        ("plan --motif lo", "plain,login"),
        ("models ex", "plain,export"),
        ("report aurora/r", "file,aurora/r"),
    ],
)
def test_commands_flags_choices_and_paths_are_completed_even_beside_broken_settings(
    typed, offered, tmp_path, monkeypatch
):
    monkeypatch.setenv("AURORA_WORKSPACE", str(tmp_path))
    (tmp_path / "aurora.toml").write_text("[")
    place = str(len(typed.split()))
    shown = complete(_AURORA_TUI_COMPLETE="bash_complete", COMP_WORDS=f"aurora-tui {typed}", COMP_CWORD=place)
    assert shown.split() == [offered]
