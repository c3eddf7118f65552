"""An app's or a model's text, made fit to be shown."""


def printable(text: str, keep: str = "") -> str:
    """With a space for whatever could drive a terminal or start a new line."""
    return "".join(each if each.isprintable() or each in keep else " " for each in text)


def shortened(text: str, length: int) -> str:
    """The ellipsis also lets the start of a secret be known and masked."""
    return text if len(text) <= length else f"{text[: length - 1]}…"
