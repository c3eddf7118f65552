"""The account that every demo app knows, and what their forms accept."""

from dataclasses import dataclass, field

EMAIL = "tester@example.com"
USERNAME = "aurora_tester"
PASSWORD = "Aurora#Test2024"
PHONE = "2025550143"
PIN = "2468"

VALID_NAME = r"[^\W\d_]+([ .'’-]+[^\W\d_]+)*\.?"
VALID_EMAIL = r"[\w.+-]+@[\w-]+(\.[\w-]+)+"
VALID_PASSWORD = r"(?=.*\d)(?=.*[A-Z]).{8,}"
VALID_PHONE = r"\+?([ ()-]*\d){7,15}"
VALID_ZIP = r"\d{5}"
ANYTHING = r"(?s).+"


@dataclass
class Accounts:
    """An app's registered accounts. Names are compared without case or surrounding spaces."""

    passwords: dict[str, str] = field(
        default_factory=lambda: dict.fromkeys((EMAIL, USERNAME, PHONE), PASSWORD)
    )

    def knows(self, name: str) -> bool:
        """Whether there is an account with this name."""
        return _key(name) in self.passwords

    def accepts(self, name: str, password: str) -> bool:
        """Whether this is the account's password."""
        return self.passwords.get(_key(name)) == password

    def register(self, name: str, password: str) -> None:
        """Add an account, or replace its password."""
        self.passwords[_key(name)] = password

    def remove(self, name: str) -> None:
        """Delete an account."""
        del self.passwords[_key(name)]


def _key(name: str) -> str:
    return name.strip().lower()
