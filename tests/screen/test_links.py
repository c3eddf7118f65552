import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.screen.actions import Clear, OpenLink, Restart, as_record, from_record

VALUES = st.text("ab \"'$;&-é", max_size=8)
OPTIONS = st.tuples(st.sampled_from(["-a", "-c", "-t"]), VALUES) | st.tuples(st.just("--es"), VALUES, VALUES)
LINKS = st.builds(
    OpenLink,
    st.from_regex(r"(app:|/)[a-c/?=&;'\"$é]{0,12}", fullmatch=True),
    st.lists(OPTIONS, max_size=3).map(lambda options: sum(options, ())),
)


@given(LINKS)
def test_a_link_comes_back_from_its_text_and_its_record(link):
    assert OpenLink.parse(str(link)) == link
    for action in (link, Restart("app", link), Clear("app", link)):
        assert from_record(json.loads(json.dumps(as_record(action)))) == action


@given(
    st.lists(st.sampled_from(["am start", "-d", "-n", "-p", "--es", "-W", "a.b", "a://b", "'"]) | st.text())
)
def test_any_text_gives_a_link_or_a_reason(words):
    try:
        outcome = str(OpenLink.parse(" ".join(words)))
    except ValueError as error:
        outcome = str(error)
    assert outcome


def test_the_command_of_androids_manual_is_read():
    command = 'adb shell am start -W -a android.intent.action.VIEW -d "example://gizmos" com.example.android'
    assert OpenLink.parse(command) == OpenLink("example://gizmos", ("-a", "android.intent.action.VIEW"))
    assert as_record(OpenLink("example://gizmos")) == {"action": "link", "link": "example://gizmos"}


@pytest.mark.parametrize(
    "fields",
    [
        {"link": ""},
        {"link": 1},
        {"link": "-n"},
        {"link": "a://b\nc"},
        {"link": "a://b", "intent": ["-p", "org.other"]},
        {"link": "a://b", "intent": ["--selector", "x"]},
        {"link": "a://b", "intent": ["--es", "key"]},
        {"link": "", "intent": ["-n", "a b"]},
    ],
)
def test_a_saved_step_cannot_hold_what_a_tester_could_not_write(fields):
    with pytest.raises(ValueError, match=r"address|action|option|value|activity"):
        from_record({"action": "link", **fields})
