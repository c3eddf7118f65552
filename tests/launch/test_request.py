from datetime import datetime
from pathlib import Path

import pytest

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, RunStarted
from aurora_tui.launch.request import DEFAULT_MINUTES, RunRequest, requests_for, resumed, with_budget
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.run_log import RunFolder

PHONES = [TargetChoice(serial).open for serial in ("left", "middle", "right")]
NOW = datetime(2025, 1, 6, 9)


@pytest.fixture
def folder(workspace):
    folder = RunFolder.create(workspace, NOW)
    started = RunStarted("com.example.notes", "left", 5, "monkey", "paper", NOW.isoformat(), 200, None)
    folder.append(Entry(0, started))
    return folder.path


def test_each_further_phone_takes_the_next_seed():
    assert requests_for(PHONES, RunOptions(seed=3, actions=9), confirmed=True) == [
        RunRequest(phone, RunOptions(seed=seed, actions=9), confirmed=True)
        for phone, seed in zip(PHONES, (3, 4, 5), strict=True)
    ]


def test_running_again_repeats_no_phones_seed():
    first = requests_for(PHONES, RunOptions(seed=3))
    second = [request.again(len(PHONES)) for request in first]
    third = second[0].again(len(PHONES))
    assert [request.options.seed for request in (*first, *second, third)] == list(range(3, 10))


def test_running_again_starts_a_new_folder_and_keeps_the_consent():
    request = RunRequest(PHONES[0], RunOptions(resume=Path("run"), test_phone=True), confirmed=True)
    assert request.again(1) == RunRequest(PHONES[0], RunOptions(seed=1, test_phone=True), confirmed=True)


def test_only_a_run_without_a_budget_gets_the_default():
    assert with_budget(RunOptions()) == RunOptions(minutes=DEFAULT_MINUTES)
    assert with_budget(RunOptions(actions=5)) == RunOptions(actions=5)
    assert with_budget(RunOptions(minutes=1)) == RunOptions(minutes=1)


def test_a_resumed_run_keeps_its_seed_explorer_navigator_and_budget(folder):
    assert resumed(RunOptions(seed=99, minutes=3, persona="ann"), folder, ["persona"]) == RunOptions(
        seed=5, actions=200, explorer="monkey", navigator="paper", persona="ann", resume=folder
    )


def test_what_the_tester_changed_stands_and_a_new_budget_replaces_the_whole_old_one(folder):
    options = resumed(RunOptions(seed=99, minutes=3), folder, ["seed", "minutes"])
    assert (options.seed, options.minutes, options.actions, options.explorer) == (99, 3, None, "monkey")


def test_a_run_that_never_started_cannot_be_resumed(workspace):
    with pytest.raises(InputError, match="never started"):
        resumed(RunOptions(), RunFolder.create(workspace, NOW).path, [])


def test_a_run_is_resumed_on_one_phone(folder):
    options = RunOptions(seed=5, resume=folder)
    assert [request.options for request in requests_for(PHONES[:1], options)] == [options]
    with pytest.raises(InputError, match="one --serial"):
        requests_for(PHONES, options)
