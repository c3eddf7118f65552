"""How a check ends before its last line."""


class Inconclusive(Exception):  # noqa: N818  (a verdict, not an error)
    """The check says nothing about the app. The message says why."""


class Violated(Exception):  # noqa: N818
    def __init__(self, expected: str, actual: str) -> None:
        self.expected = expected
        self.actual = actual
