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
    passwords: dict[str, str] = field(
        default_factory=lambda: dict.fromkeys((EMAIL, USERNAME, PHONE), PASSWORD)
    )

    def knows(self, name: str) -> bool:
        return _key(name) in self.passwords

    def accepts(self, name: str, password: str) -> bool:
        return self.passwords.get(_key(name)) == password

    def register(self, name: str, password: str) -> None:
        self.passwords[_key(name)] = password

    def remove(self, name: str) -> None:
        del self.passwords[_key(name)]


def _key(name: str) -> str:
    return name.strip().lower()
