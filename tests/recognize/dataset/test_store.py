from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.identity import distinct_screens
from aurora_tui.recognize.dataset.store import Dataset, SaveOutcome
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.screen.files import load_screen
from aurora_tui.screen.silhouette import BLUE
from tests.recognize.mockups import bare, gallery, login, settings, write

SECRET = "Tr0ub4dor"
SECRET_END = "ub4dor"  # OCR misreads the zero.


@pytest.fixture(scope="module")
def reader():
    return ScreenReader()


def endings(folder):
    return sorted(path.name.partition(".")[2] for path in folder.iterdir())


def words_in(path, reader):
    return " ".join(widget.text for widget in reader.read(bare(load_screen(path))).read)


def test_a_saved_screen_loads_again_as_it_was(dataset):
    outcome, entry = dataset.save(login(), "Log-in")
    assert (outcome, entry.motif) == (SaveOutcome.ADDED, "login")
    assert endings(dataset.root / "login") == ["notes.json", "png", "silhouette.png", "xml"]
    assert load_screen(entry.path) == login()
    assert dataset.entries() == [entry]


def test_a_bare_picture_gets_its_text_and_silhouette_from_ocr(workspace, reader):
    _, entry = Dataset(workspace, reader.read).save(bare(login()), "login")
    assert "Forgot password?" in [line["text"] for line in entry.notes()["ocr"]]
    assert Image.open(entry.path.with_suffix(".silhouette.png")).getpixel((120, 272)) == BLUE


@pytest.mark.parametrize("again", [login(clock="10:02"), bare(login()), bare(login(clock="10:02"))])
def test_duplicates_are_skipped_whatever_the_clock_says(dataset, again):
    _, entry = dataset.save(login(), "login")
    assert dataset.save(again, "login") == (SaveOutcome.DUPLICATE, entry)
    assert dataset.save(login(1), "login").outcome == SaveOutcome.ADDED


def test_saving_under_another_motif_moves_every_file(dataset):
    dataset.save(login(), "form")
    assert dataset.save(login(), "login", relabel=False).outcome == SaveOutcome.CONFLICT
    assert dataset.save(login(), "login").outcome == SaveOutcome.RELABELLED
    assert endings(dataset.root / "form") == []
    assert len(endings(dataset.root / "login")) == 4


def test_relabel_then_delete_leaves_nothing(dataset):
    _, entry = dataset.save(login(), "form")
    moved = dataset.relabel(entry, "login")
    assert dataset.entries() == [moved]
    with pytest.raises(InputError, match="moved or deleted"):
        dataset.relabel(entry, "ad")
    dataset.delete(moved)
    assert [path for path in dataset.root.rglob("*") if path.is_file()] == []


def test_pictures_dropped_in_by_hand_count_and_are_never_overwritten(dataset):
    write(login(), dataset.root / "Log-in" / "shot.png")
    write(settings(), dataset.root / "settings" / "shot.png")
    outcome, entry = dataset.save(login(), "login")
    assert outcome == SaveOutcome.DUPLICATE
    with pytest.raises(InputError, match="another screen there is named shot"):
        dataset.relabel(entry, "settings")
    assert len(dataset.entries()) == 2


@pytest.mark.parametrize(
    ("screen", "secrets"),
    [
        (login(password=SECRET), ()),
        (login(password=SECRET, hint=""), ()),
        (bare(login(password=SECRET)), [SECRET]),
    ],
    ids=["with a hint", "before Android 8", "picture alone"],
)
def test_a_typed_password_is_in_no_file_and_not_in_the_picture(workspace, reader, tmp_path, screen, secrets):
    assert SECRET_END in words_in(write(screen, tmp_path / "shown.png"), reader)
    _, entry = Dataset(workspace, reader.read).save(screen, "login", secrets)
    assert not any(SECRET_END.encode() in path.read_bytes() for path in entry.path.parent.iterdir())
    words = words_in(entry.path, reader)
    assert "Forgot" in words
    assert SECRET_END not in words


@pytest.mark.parametrize("prompt", ["Password", "Enter your PIN:", "请输入密码"])
def test_the_prompt_of_an_empty_password_field_is_kept(dataset, prompt):
    screen = login(password=prompt, hint="")
    assert load_screen(dataset.save(screen, "login").entry.path) == screen


def test_a_motif_of_ones_own_must_be_added_first(dataset):
    with pytest.raises(InputError, match="did you mean login"):
        dataset.save(login(), "logn")
    assert dataset.add_motif("Game board") == "game-board"
    assert dataset.motifs()[-2:] == ["game-board", "other"]
    assert dataset.save(gallery(), "game board").entry.path.parent.name == "game-board"


def test_a_screen_without_a_picture_is_refused(dataset):
    with pytest.raises(InputError, match="without a picture"):
        dataset.save(replace(login(), picture=None), "login")


def test_two_desks_saving_one_screen_keep_one_copy(workspace, dataset):
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda motif: Dataset(workspace, dataset.read).save(login(), motif), ["login", "form"] * 2
            )
        )
    assert len(dataset.entries()) == 1


def test_the_queue_holds_each_unlabelled_screen_once(dataset, tmp_path):
    screens = {
        "sure": settings(),
        "unsure": gallery(),
        "unsure2": gallery(clock="1:00"),
        "done": login(password=SECRET),
    }
    for name, screen in screens.items():
        write(screen, tmp_path / "run" / "screens" / f"{name}.png")
    (tmp_path / "run" / "torn.png").write_bytes(login().picture.data[:200])
    dataset.save(screens["done"], "login")

    problems = []
    found = distinct_screens([tmp_path / "run", dataset.root], dataset.index(), problems, lambda *_: None)
    assert [path.stem for path, _ in found] == ["sure", "unsure"]
    assert ["torn.png" in problem for problem in problems] == [True]
