import pytest

from tests.virtual.browser.user import user_of
from tests.websites import website


@pytest.fixture(scope="module")
def user():
    with website() as server, user_of(server) as user:
        yield user
