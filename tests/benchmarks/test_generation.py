from benchmarks.generation import attribute


def test_an_alarm_that_also_fires_in_the_same_run_without_the_bug_is_false():
    causes = {"lost": "kept", "stale": "counted"}

    def first_alarm(bug, names):
        # The false alarm shows only in a run that leaves another property out.
        if "sorted" in names and "kept" not in names:
            return "sorted"
        return causes[bug] if causes.get(bug) in names else None

    catches, false = attribute(["lost", "stale", "unseen"], {"kept", "counted", "sorted"}, first_alarm)
    assert (catches, false) == ({"lost": "kept", "stale": "counted", "unseen": None}, {"sorted"})
