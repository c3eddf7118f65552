import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.recognize.motifs import MOTIFS, motif_slug


@pytest.mark.parametrize(
    ("name", "slug"),
    [(" Game  Board ", "game-board"), ("验证码", "验证码"), ("खेल", "खेल"), ("2FA_code", "2fa_code")],
)
def test_names_become_slugs(name, slug):
    assert motif_slug(name) == slug


def test_titles_name_the_shipped_motifs():
    assert [motif_slug(title) for title in MOTIFS.values()] == list(MOTIFS)


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../up", "a/b", "a\\b", "C:", "NUL", "com1", "-x", "a.", "x" * 41]
)
def test_names_that_make_bad_folders_are_refused(name):
    with pytest.raises(InputError):
        motif_slug(name)


@given(st.text(max_size=6) | st.text(st.characters(categories=["L", "N", "M", "Z"]), max_size=6))
def test_a_slug_is_one_plain_folder_name_and_its_own_slug(name):
    try:
        slug = motif_slug(name)
    except InputError:
        return
    assert not set(slug) & set('<>:"/\\|?*. \0')
    assert motif_slug(slug) == slug
