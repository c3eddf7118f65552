"""What the threads of several phones have in common."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.recognize import recognizer
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.runs import models
from aurora_tui.screen import Screen
from tests.device.stage import SIZE, button, field, window

PHONES = 4


def at_once(work):
    start = Barrier(PHONES)

    def begin(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(PHONES) as pool:
        return list(pool.map(begin, range(PHONES)))


def test_one_recognizer_stands_in_for_all(workspace, monkeypatch):
    monkeypatch.setattr(models, "GRACE_SECONDS", 0.05)
    shared = models.Models(workspace)
    assert len(set(at_once(lambda _number: shared.recognizer))) == 1


def test_rankings_do_not_depend_on_who_else_is_asking(workspace, monkeypatch):
    monkeypatch.setattr(recognizer, "CACHED_SCREENS", 2)
    labels = ("Log in", "Accept", "Skip", "Search", "Play")
    screens = [Screen(SIZE, widgets=window(field("name", 1), button(label, 2))) for label in labels]
    alone = list(map(Recognizer.open(workspace, "light").rank, screens))
    shared = Recognizer.open(workspace, "light")
    assert at_once(lambda _number: list(map(shared.rank, screens * 3))) == [alone * 3] * PHONES


def test_nothing_that_a_phone_learns_is_lost(workspace):
    def learn(number):
        memory = HeuristicMemory(workspace.memory, "org.app", number, repeatable=False)
        for screen in range(2):
            memory.learn(f"{number}-{screen}", "login")

    at_once(learn)
    later = HeuristicMemory(workspace.memory, "org.app", 0, repeatable=False)
    assert {later.recall(f"{number}-{screen}") for number in range(PHONES) for screen in range(2)} == {
        "login"
    }
