from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.refine.playback import Playback
from aurora_tui.refine.vacuity import only_looks_away
from tests.generate.sketches import button, field, page, rows

FULL, SHORTER = page("Pantry", rows("Milk", "Tea", "Rice")), page("Pantry", rows("Tea", "Rice"))
ELSEWHERE = page("Invitations", field("Address"), button("Send"))


def test_a_further_step_must_make_an_item_go_and_not_leave_its_list():
    alarm = Playback(None, "violated", (FULL, FULL), {}, {}, (parse_condition("no $name"),))
    ends = [Playback(None, "passed", (FULL, end), {}, {}) for end in (SHORTER, ELSEWHERE)]
    assert [only_looks_away(alarm, each) for each in ends] == [False, True]
