from datetime import datetime

import pytest

from aurora_tui.tui.panes.dataset.decks import Card, Deck
from aurora_tui.workspace.run_log import RunFolder
from tests.recognize.mockups import gallery, settings, write
from tests.tui.harness import PATIENCE_SECONDS, at_desk
from tests.tui.scenes import LANDSCAPE, LOGIN, STARTED, SURE, UNSURE


@pytest.fixture
def two_screens(workspace):
    folder = RunFolder.create(workspace, datetime(2025, 1, 6))
    folder.store("a", LOGIN)
    folder.store("b", LANDSCAPE)


def labels(app):
    return [entry.motif for entry in app.labeller.dataset.entries()]


@pytest.mark.usefixtures("two_screens")
async def test_one_key_labels_each_screen_and_quitting_at_once_loses_none(staged):
    async with at_desk(staged) as tester:
        await tester.turn_to("Dataset", "1/2")
        await tester.press("l", "enter")
    assert labels(staged) == ["login", UNSURE.best.motif]


async def test_training_on_the_labels_changes_the_rankings_at_once(
    browsing, workspace, tmp_path, monkeypatch
):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))
    # These screens have whole hierarchies, so OCR would only cost time.
    monkeypatch.setattr("aurora_tui.recognize.ocr.ScreenReader.read", lambda _reader, screen: screen)
    async with at_desk(browsing, (80, 24)) as tester:
        await tester.sees("Workspace")
        await tester.press("w")
        await tester.turn_to("Dataset", "^l Train")
        await tester.press("ctrl+l")
        await tester.sees("nothing to train on")
        for variant in range(4):
            write(gallery(variant), workspace.dataset / "photo-wall" / f"{variant}.png")
            write(settings(variant), workspace.dataset / "settings" / f"{variant}.png")
        await tester.press("ctrl+l")
        await tester.sees("Trained on 8 screens", "50%")
    assert browsing.setup.models.recognizer.rank(gallery(7)).best.motif == "photo-wall"


@pytest.mark.usefixtures("two_screens")
async def test_a_labelled_screen_is_relabelled_and_deleted(staged):
    async with at_desk(staged) as tester:
        await tester.turn_to("Dataset", "1/2")
        await tester.press("l", "up")
        await tester.sees("1/1 ✓ login")
        await tester.press("f", "left")
        await tester.until(lambda: labels(staged) == ["form"])
        await tester.sees("✓ form")
        await tester.press("delete")
        await tester.sees("Delete this screen?")
        await tester.press("y")
        await tester.sees("empty")
    assert labels(staged) == []


@pytest.mark.usefixtures("two_screens")
async def test_a_motif_of_ones_own_gets_a_key(staged):
    async with at_desk(staged) as tester:
        await tester.turn_to("Dataset", "1/2")
        await tester.press("+")
        await tester.answer("Add a motif", "Captcha")
        await tester.sees("C captcha")
        await tester.press("C")
    assert labels(staged) == ["captcha"]


@pytest.mark.usefixtures("two_screens")
async def test_the_least_certain_screen_comes_first(staged, monkeypatch):
    monkeypatch.setattr("aurora_tui.tui.panes.dataset.pane.FIRST_CARD_SECONDS", PATIENCE_SECONDS)
    staged.setup.models.recognizer.rank = lambda screen: UNSURE if screen.size == LANDSCAPE.size else SURE
    async with at_desk(staged) as tester:
        await tester.turn_to("Dataset", "1/2", "b.png", "unsure")


def test_a_card_ranked_late_does_not_replace_the_one_being_looked_at():
    first, sure, unsure = Card((), SURE), Card((), SURE), Card((), UNSURE)
    deck = Deck([first, sure])
    deck.add(unsure, keep_place=True)
    assert deck.cards == [first, unsure, sure]


async def test_a_folder_that_is_not_there_is_named(staged):
    async with at_desk(staged, (160, 30)) as tester:
        await tester.turn_to("Dataset", "Nothing here needs a label")
        await tester.press("/")
        await tester.answer("Open a run or a folder", "nowhere")
        await tester.sees("nowhere: there is no such")


async def test_the_live_screen_is_saved_once_and_without_its_password(staged, workspace):
    async with at_desk(staged) as tester:
        tester.tell(STARTED)
        tester.show(LOGIN, SURE)
        await tester.sees("86%")
        await tester.press("s")
        await tester.sees("Saved to dataset/login")
        await tester.press("s")
        await tester.sees("Already in dataset/login")
    assert labels(staged) == ["login"]
    saved = b"".join(path.read_bytes() for path in workspace.dataset.glob("login/*"))
    assert b"<hierarchy" in saved
    assert b"hunter2" not in saved


async def test_an_unsure_screen_is_not_saved_on_a_guess(staged):
    async with at_desk(staged) as tester:
        tester.tell(STARTED)
        tester.show(LANDSCAPE, UNSURE)
        await tester.sees("unsure")
        await tester.press("s")
        await tester.answer("save this screen as", "view")
        await tester.sees("Saved to dataset/viewer")
