import json
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from aurora_tui.cli.root import aurora
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from tests.recognize.mockups import gallery, login, settings, write


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # These screens have whole hierarchies, so OCR would only cost time.
    monkeypatch.setattr("aurora_tui.recognize.ocr.ScreenReader.read", lambda _reader, screen: screen)


def dataset(*arguments, status=0):
    result = CliRunner().invoke(aurora, ["dataset", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def counts(*arguments):
    rows = dataset("stats", "--json", *arguments)["motifs"]
    return {row["motif"]: row["screens"] for row in rows if row["screens"]}


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_import_export_and_import_again_lose_nothing():
    for name, screen in {"a": login(), "b": settings(), "c": gallery(), "d": login(clock="1:00")}.items():
        write(screen, Path(f"in/{name}.png"))
    table = "id;motif;second;app\na;Log-in;form;=cmd()\nb;other;;\nc;Game Board;;\nd;form;;\n"
    Path("in/labels.csv").write_text(table, encoding="utf-16")
    stats = dataset("import", "in", "--json")
    assert (stats["added"], stats["conflict"], stats["new_motifs"]) == (3, 1, ["game-board"])
    assert counts() == {"login": 1, "other": 1, "game-board": 1}

    assert dataset("export", "out", "--json")["screens"] == 3
    assert ",login,form,'=cmd()\n" in Path("out/labels.csv").read_text(encoding="utf-8")
    assert "3 already there" in dataset("import", "out")
    dataset("import", "out", "--workspace", "second")
    dataset("export", "again", "--workspace", "second")
    assert files("again") == files("out")


def test_a_damaged_picture_is_named_and_the_rest_are_taken():
    write(login(), Path("in/good.png"))
    Path("in/bad.png").write_text("not a picture", encoding="utf-8")
    output = dataset("import", "in", "--motif", "login", status=2)
    assert "bad.png: this is not a PNG" in output
    assert counts() == {"login": 1}


def test_discovered_clusters_are_labelled_in_one_go():
    run = RunFolder.create(Workspace(Path("aurora")), datetime(2026, 1, 1))
    for draw, count in ((settings, 5), (gallery, 4), (login, 2)):
        for variant in range(count):
            run.store(f"{draw.__name__}_{variant}", draw(variant))
    clusters = dataset("discover", "--json")["clusters"]
    kinds = [{Path(path).stem.partition("_")[0] for path in cluster["screens"]} for cluster in clusters]
    assert kinds == [{"settings"}, {"gallery"}, {"login"}]
    assert Image.open(clusters[1]["sheets"][0]).size == (780, 368)

    dataset("add-motif", "Photo wall")
    dataset("label", "2", "photo-wall")
    dataset("label", "1", "settings", "--except", "2, 5")
    assert counts() == {"settings": 3, "photo-wall": 4}
    assert "no cluster 4" in dataset("label", "4", "login", status=2)
    assert "no screen 3" in dataset("label", "3", "login", "--except", "3", status=2)

    (left,) = dataset("discover", "--clusters", "1", "--json")["clusters"]
    assert len(left["screens"]) == 4
    assert len(list(Path("aurora/discovery").glob("*.jpg"))) == 1


def test_a_dataset_with_no_runs_is_itself_clustered():
    write(login(), Path("aurora/dataset/login/a.png"))
    assert "clusters are of labelled screens" in dataset("discover")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "missing"], "no such file"),
        (["import", "in"], "no label was found"),
        (["import", "in/a.png"], "give --motif"),
        (["import", "in", "--motif", "logn"], "did you mean login"),
        (["export", "out"], "the dataset is empty"),
        (["discover"], "no run or labelled screen"),
        (["discover", "in", "--clusters", "2"], "only 1 different"),
        (["label", "1", "login"], "no clusters yet"),
        (["label", "1", "login", "--except", "x"], "takes numbers"),
        (["add-motif", "../up"], "cannot name a motif"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_workspace(arguments, cause):
    write(login(), Path("in/a.png"))
    assert cause in dataset(*arguments, status=2)
    assert not Path("aurora").exists()


def test_export_overwrites_nothing():
    write(login(), Path("aurora/dataset/login/a.png"))
    write(settings(), Path("out/mine.png"))
    assert "already exists" in dataset("export", "out", status=2)
    assert "inside the dataset" in dataset("export", "aurora/dataset/copy", status=2)
