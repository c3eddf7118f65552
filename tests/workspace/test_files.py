import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from aurora_tui.errors import InputError, RunError
from aurora_tui.workspace.files import FileWatch, check_format, locked, write_atomically


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(path := tmp_path / "new" / "values.csv", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RunError, match=r"values\.csv: cannot be written \(No space left on device\)"):
        write_atomically(path, "new")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_links_and_permissions_are_kept(tmp_path):
    (target := tmp_path / "private.csv").touch(0o600)
    (link := tmp_path / "values.csv").symlink_to(target)
    write_atomically(link, "é")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (
        True,
        b"\xc3\xa9",
        0o600,
    )


def test_text_that_was_not_cleaned_is_refused_in_one_sentence(tmp_path):
    with pytest.raises(RunError, match="not UTF-8"):
        write_atomically(tmp_path / "report.html", "caf\udce9")
    assert list(tmp_path.iterdir()) == []


def test_locked_writers_lose_no_update(tmp_path):
    def add(_):
        with locked(path):
            write_atomically(path, str(int(path.read_text()) + 1))

    write_atomically(path := tmp_path / "count", "0")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert path.read_text() == "12"


@pytest.mark.parametrize(
    ("found", "message"),
    [(3, "format 3 .* up to 2; upgrade"), (True, "whole number"), (None, "whole number")],
)
def test_an_unknown_format_is_refused(tmp_path, found, message):
    with pytest.raises(InputError, match=message):
        check_format(tmp_path, found, 2)


def test_each_save_is_noticed_once(tmp_path):
    watch = FileWatch(tmp_path / "file")
    assert not watch.changed()
    for content in ("a", "ab"):
        watch.path.write_text(content)
        assert (watch.changed(), watch.changed()) == (True, False)
