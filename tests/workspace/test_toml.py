from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.workspace.toml import Node, locate

PATH = Path("any.toml")
TEXTS = st.text("ab .#=,[]{}'\"\\\n\xa0", max_size=6)
VALUES = st.recursive(
    TEXTS | st.integers(0, 9) | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)
PIECES = [*"[]{}=,.#'\"\n\r\xa0 a1", "[[a]]\n", "[a.b]\n", "a = ", "'''", '"""', "```"]


def leaves(value, place=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*place, key))
    else:
        yield place, value


@given(st.dictionaries(TEXTS, VALUES, max_size=4), st.booleans())
def test_every_value_is_found_on_its_line(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline)
    lines = locate(text)
    for place, value in leaves(document):
        line = text.split("\n")[lines[place] - 1]
        assert ('"' if isinstance(value, str) else str(value)) in line


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_with_its_lines_or_refused(text):
    with suppress(InputError):
        document = Node.parse(text, PATH)
        assert {(key,) for key in document.value} <= locate(document.source).keys()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a = " + "[" * 5000, "nested too deeply"), ("#" * 1_000_001, "larger than 1 MB")],
    ids=["deep", "long"],
)
def test_a_file_past_a_limit_is_refused(tmp_path, text, cause):
    (path := tmp_path / PATH).write_text(text)
    with pytest.raises(InputError, match=cause):
        Node.read(path)
