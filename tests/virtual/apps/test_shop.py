import pytest

from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.virtual.apps.user import User, example, features_missed

HEADPHONES = "Studio headphones"
BUGS = example("shop", "bug")
# What a user sees after a bug's steps: how to look, what is right, and what the bug shows.
OUTCOMES = {
    "shop-wrong-product": (lambda user: user.texts("name"), ["Canvas tote"], [HEADPHONES]),
    "shop-cart-count": (lambda user: user.texts("item_count"), ["2 items"], ["1 item"]),
    "shop-favorite-kept": (lambda user: user.texts("name"), [], [HEADPHONES]),
    "shop-not-found": (lambda user: user.texts("title"), [HEADPHONES], []),
    "shop-button-missing": (lambda user: user.sees("Add to cart"), True, False),
    "shop-review-lost": (lambda user: user.texts("review_count"), ["129 reviews"], ["128 reviews"]),
    "shop-review-crash": (lambda user: user.crashed, False, True),
}


def at_login(bugs="none"):
    return User("shop", bugs).wait(2).tap("Next", "Next", "Get started", "agree", "Accept", "Allow")


def sign_in(user, name=DEFAULT_VALUES["email"], password=DEFAULT_VALUES["password"]):
    return user.type("email", name).type("password", password).press("enter")


def at_catalog(bugs="none"):
    return sign_in(at_login(bugs)).wait(5).tap("Close ad")


def fill(user, **values):
    for name, text in values.items():
        user.type(name, text).hide_keyboard()
    return user


def sign_up(email, password):
    user = at_login().tap("Create account")
    fill(user, **{column: DEFAULT_VALUES[column] for column in ("first_name", "last_name", "phone")})
    fill(user, email=email, password=password, confirm_password=password)
    return (
        user.tap("birthday", "OK", "country", DEFAULT_VALUES["country"], "consent").swipe("up").tap("Sign up")
    )


def check_out(user):
    user.tap("Cart", "Continue")
    fill(user, **{column: DEFAULT_VALUES[column] for column in ("street", "city", "zip", "phone")})
    return fill(user, recipient=DEFAULT_VALUES["full_name"]).tap("state", DEFAULT_VALUES["state"], "Continue")


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_shows_only_when_it_is_on(bug):
    look, right, wrong = OUTCOMES[bug]
    others = ",".join(BUGS.keys() - {bug})
    seen = [look(at_catalog(bugs).follow(BUGS[bug]["steps"])) for bugs in ("none", others, bug, "all")]
    assert seen == [right, right, wrong, wrong]


@pytest.mark.parametrize("column", ["email", "username", "phone"])
def test_the_default_values_sign_in(column):
    assert sign_in(at_login(), DEFAULT_VALUES[column]).page == "Ad"


def test_a_wrong_password_is_refused():
    user = sign_in(at_login(), password="Wrong#2024")
    assert user.page == "Login"
    assert user.texts("textinput_error") == ["Incorrect email or password. Try again."]


def test_the_terms_must_be_ticked():
    user = User("shop").wait(2).tap("Next", "Next", "Get started", "Accept")
    assert user.page == "Terms"


def test_the_advert_swallows_back_and_closes_late():
    user = sign_in(at_login()).press("back")
    assert (user.page, user.sees("Close ad")) == ("Ad", False)
    assert user.wait(4).tap("Close ad").page == "Catalog"


@pytest.mark.parametrize(
    ("email", "password", "errors"),
    [
        (DEFAULT_VALUES["email"], DEFAULT_VALUES["password"], []),
        ("new@example.com", "Another#2025", []),
        ("new@example", "Another#2025", ["Enter a valid email address"]),
        ("new@example.com", "short", ["Use at least 8 characters, a capital and a digit"]),
        (DEFAULT_VALUES["email"], "Another#2025", ["This email already has an account"]),
    ],
)
def test_sign_up_validates(email, password, errors):
    user = sign_up(email, password).swipe("down")
    assert (user.page, user.texts("textinput_error")) == ("SignUp" if errors else "Ad", errors)


def test_a_restart_keeps_the_user_and_the_cart():
    user = at_catalog().tap(HEADPHONES, "Add to cart", "Add to cart").restart()
    assert user.tap("Cart").texts("total") == ["Total $178.00"]


def test_an_order_adds_the_delivery_fee_and_empties_the_cart():
    user = check_out(at_catalog().tap(HEADPHONES, "Add to cart").press("back"))
    user.tap("Express, tomorrow, $9.00", "Place order and pay", "OK")
    assert user.sees("Your cart is empty")
    assert user.tap("Account", "Orders").sees("Order 1: $98.00")


def test_search_takes_a_moment_and_clearing_it_brings_the_suggestions_back():
    user = at_catalog().tap("Search")
    user.pause = 0.1
    assert user.tap("chair").sees("progress")
    assert user.wait(1).texts("title") == ["Lounge chair"]
    assert user.tap("Clear query").sees("backpack")


def test_a_long_chat_shows_its_newest_message_and_keeps_its_first():
    user = at_catalog().tap("Account", "Help chat")
    for number in range(6):
        user.type("message", f"Question {number}").tap("Send")
    assert (user.sees("Question 0"), user.sees("Question 5")) == (False, True)
    assert user.swipe("down").swipe("down").sees("Question 0")


def test_every_feature_starts_where_it_is_said_to():
    user = at_catalog().tap("Search", "Navigate up")
    check_out(user.tap(HEADPHONES, "Favorite", "Add to cart").press("back")).press("back")
    user.tap("Favorites", "Account", "Help chat").press("back").tap("Settings")
    assert features_missed(user) == []
