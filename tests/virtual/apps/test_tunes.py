import pytest

from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.glyphs import SCALE
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.virtual.apps.user import User, example, features_missed

UP = "Navigate up"
BUGS = example("tunes", "bug")
# What a user sees after a bug's steps: how to look, what is right, and what the bug shows.
OUTCOMES = {
    "tunes-not-queued": (lambda user: user.texts("song_title"), ["Summer Static"], []),
    "tunes-not-deleted": (lambda user: user.sees("Dinner"), False, True),
    "tunes-liked-count": (lambda user: user.texts("liked_count"), ["1 song"], ["0 songs"]),
    "tunes-stale-name": (lambda user: user.texts("playlist_name")[1], "Supper", "Dinner"),
    "tunes-cover-lost": (lambda user: user.sees("Playlist cover"), True, False),
    "tunes-play-gone": (lambda user: user.sees("Play"), True, False),
    "tunes-empty-playlist": (lambda user: user.crashed, False, True),
}


class Listener(User):
    """Also sees what is drawn on a canvas, and names it by its text or icon."""

    def drawn(self):
        return {
            placed.view.text if isinstance(placed.view, ui.Text) else placed.view.name: placed.box
            for placed in self.phone._scene().front.views
            if isinstance(placed.view, ui.Text | ui.Icon)
        }

    def touch(self, *names):
        for name in names:
            self.seen |= {(self.page, drawn) for drawn in self.drawn()}
            self.phone.tap(self.drawn()[name].scaled(SCALE, SCALE).centre)
            self.wait(self.pause)
        return self


def at_pin(bugs="none"):
    user = Listener("tunes", bugs).wait(2).touch("Skip").tap("Yes, I agree")
    return user.type("Phone number", DEFAULT_VALUES["phone"]).tap("btn_go")


def at_home(bugs="none"):
    return at_pin(bugs).type("digit_1", DEFAULT_VALUES["pin"]).touch("Not now")


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_shows_only_when_it_is_on(bug):
    look, right, wrong = OUTCOMES[bug]
    others = ",".join(BUGS.keys() - {bug})
    seen = [look(at_home(bugs).follow(BUGS[bug]["steps"])) for bugs in ("none", others, bug, "all")]
    assert seen == [right, right, wrong, wrong]


def test_the_player_is_missing_from_the_hierarchy():
    user = at_home().tap("Paper Moons", "Play")
    assert "Summer Static" in user.drawn()
    assert not any(one.text or one.description or one.clickable for one in user.widgets)


def test_chosen_genres_come_first():
    user = Listener("tunes").wait(2).touch("Continue")
    user.touch("Soul", "Continue").tap("Yes, I agree").type("Phone number", "+1 (202) 555-0143").press(
        "enter"
    )
    assert user.type("digit_1", DEFAULT_VALUES["pin"]).touch("Not now").texts("album_name")[0] == "Golden"


def test_the_pin_can_be_typed_digit_by_digit_after_a_wrong_one():
    user = at_pin().type("digit_1", "111111")
    assert user.sees("Wrong PIN. Try again.")
    for digit in DEFAULT_VALUES["pin"]:
        user.phone.insert_text(digit)
    assert user.press("back").page == "Paywall"
    assert user.restart().page == "Home"


def test_a_skip_plays_the_queue_after_an_advert_that_must_be_waited_for():
    user = at_home().tap("Blue Hour", "Song options", "Add to queue", UP, "Paper Moons", "Play")
    assert user.touch("skip_next", "You can skip in 4").press("back").page == "VideoAdvert"
    user.wait(3).touch("Skip Ad", "expand_more")
    assert user.texts("now_playing") == ["After Midnight · Harbor Street Trio"]


def test_only_its_cross_leaves_the_video():
    user = at_home().tap("News", "video").press("back")
    assert user.page == "Video"
    assert user.touch("close").page == "News"


def test_a_like_on_the_canvas_shows_in_the_library():
    user = at_home().tap("Paper Moons", "Play").touch("favorite_border").press("back")
    assert user.tap(UP, "Library", "Liked songs").texts("song_title") == ["Summer Static"]


def test_playlists_have_names_of_their_own_and_each_song_once():
    user = at_home().tap("Library", "New playlist").type("Playlist name", "Dinner").tap("Create")
    assert user.sees("You already have a playlist with this name")
    user.type("Playlist name", "Road").tap("Create", "Add songs", "Add", UP)
    assert user.tap("Song options", "Add to playlist", "Road").texts("song_count") == ["1 song"]


def test_every_feature_starts_where_it_is_said_to():
    user = at_home().tap("Paper Moons", "Comments", UP, "Song options", "Add to queue", "Queue", UP, "Play")
    user.touch("expand_more").tap(UP, "Settings", "Sleep timer", "Set timer", "Sleep timer", UP, UP)
    user.tap("Search", "News", "Library", "Dinner", "Song options").press("back").tap("Playlist options")
    assert features_missed(user) == []
