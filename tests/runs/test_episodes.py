from aurora_tui.check.schedule import Episode
from aurora_tui.explorers.explorer import Remaining


def test_episodes_double_up_to_a_limit():
    assert [Episode(0, length).next_length() for length in (300, 600, 1200)] == [600, 1200, 1200]


def test_one_round_of_checks_closes_an_episode_or_the_run():
    episode = Episode(began=100)
    assert not episode.round_is_due(399, Remaining())
    assert episode.round_is_due(400, Remaining())
    assert episode.round_is_due(250, Remaining(actions=120))
    assert episode.round_is_due(250, Remaining(seconds=100))
    assert not episode.round_is_due(110, Remaining(actions=5))
    episode.round_began = 400
    assert not episode.round_is_due(401, Remaining())
    assert (episode.round_has_time(519), episode.round_has_time(520)) == (True, False)
