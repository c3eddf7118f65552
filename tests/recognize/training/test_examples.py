from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.recognize.training.examples import Example, find_examples, find_labelled, folds
from tests.recognize.mockups import bare, login, write


@pytest.fixture
def folder(tmp_path):
    for name in "abc":
        write(bare(login()), tmp_path / f"{name}.png")
    return tmp_path


@pytest.mark.parametrize(
    "table",
    [
        b"id,motif,second,app\na,login,form,shop\nb,other,,\nc,,,\n",
        "\ufeffLabels\r\n\r\nID;Motif;Second;App\r\na.png; Log-in ;FORM;shop\r\n;;;\r\nb;Other\r\n".encode(),
        "app\tsecond\tmotif\tid\nshop\tform\tlogin\ta\n\t\tother\tb\n".encode("utf-16"),
    ],
    ids=["clean", "spreadsheet", "utf-16"],
)
def test_labels_read_the_same_however_they_were_saved(folder, table):
    (folder / "labels.csv").write_bytes(table)
    assert find_examples(folder) == [Example(folder / "a.png", "login", "form", "shop")]
    assert [example.motif for example in find_labelled(folder)] == ["login", "other"]


@pytest.mark.parametrize(
    ("table", "error"),
    [
        ("id,motif\nz,login", "line 2: the folder has no picture named 'z'"),
        ("id,motif\na,login\na,form", "line 3: a is labelled both login and form"),
        ("name,kind\na,login", "no header row"),
        ("id,motif\na,other", "no screen has a motif"),
    ],
)
def test_bad_labels_are_named(folder, table, error):
    (folder / "labels.csv").write_text(table)
    with pytest.raises(InputError, match=error):
        find_examples(folder)


def test_a_label_that_fits_two_pictures_is_refused(folder):
    write(bare(login()), folder / "old" / "a.png")
    (folder / "labels.csv").write_text("id,motif\nb,form\na,login")
    with pytest.raises(InputError, match=r"line 3: 'a' may be .* or .*old"):
        find_examples(folder)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('ab.,;"\t\r\n\0 é'))
def test_any_labels_are_read_or_refused(folder, rows):
    (folder / "labels.csv").write_bytes(f"id,motif\n{rows}".encode())
    with suppress(InputError):
        assert all(example.motif and example.path.exists() for example in find_labelled(folder))


def test_subfolders_are_motifs_and_hierarchies_name_the_app(tmp_path):
    path = write(login(app="org.notes"), tmp_path / "Login" / "a.png")
    write(bare(login()), tmp_path / "Login" / "a.silhouette.png")
    assert find_examples(tmp_path) == [Example(path, "login", app="org.notes")]


@given(st.lists(st.sampled_from("abcdefgh"), min_size=5), st.integers(0, 9))
def test_every_fold_is_used_and_apps_stay_whole_where_there_are_enough(apps, seed):
    found = folds([Example(Path(str(n)), "list", app=app) for n, app in enumerate(apps)], 5, seed)
    assert set(found) == set(range(5))
    if len(set(apps)) >= 5:
        assert len(set(zip(apps, found, strict=True))) == len(set(apps))
