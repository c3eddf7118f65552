"""What every tab of the desk has in common."""

from typing import ClassVar

from textual.containers import Container


class Pane(Container):
    TITLE: ClassVar[str]
    ABOUT: ClassVar[str]
    """Its paragraph in the help, where its keys follow with their tooltips."""

    def enter(self) -> None:
        """The tester turned to this tab. Focus goes inside it, or its keys would not work."""
        raise NotImplementedError
