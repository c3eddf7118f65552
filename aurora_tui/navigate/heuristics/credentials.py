"""Remembers which secrets the app refused, so that no account is locked by trying one again."""

from aurora_tui.navigate.values.form_values import FormValues

ACCOUNT_COLUMNS = ("email", "username", "phone")


class Credentials:
    def __init__(self, values: FormValues) -> None:
        self._values = values
        self._refused: set[tuple[str, ...]] = set()

    def reject(self, column: str) -> None:
        self._refused.add(self._pairing(column))

    def is_rejected(self, column: str) -> bool:
        """No longer, once the tester has changed the secret or the account that it goes with."""
        return column in self._values.columns and self._pairing(column) in self._refused

    def _pairing(self, column: str) -> tuple[str, ...]:
        return (column, *map(self._values.value, (column, *ACCOUNT_COLUMNS)))
