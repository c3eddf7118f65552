from aurora_tui.report.comparison import Share, compare, covered_by


def test_runs_are_compared_by_union_area_and_what_each_alone_reached():
    quick, slow = {"a": 0, "b": 0, "c": 50}, {"a": 50, "d": 100}
    assert compare([quick, slow], 100) == (4, [Share(3, 2, 0.625), Share(2, 1, 0.125)])
    assert [covered_by(quick, second) for second in (0, 49, 50)] == [2, 2, 3]


def test_runs_that_covered_nothing_compare_as_nothing():
    assert compare([{}], 0) == (0, [Share(0, 0, 0)])
