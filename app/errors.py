"""Define the error for bad input, and quote a person's text in its message."""


class InputError(ValueError):
    """An error in what a person gave. Its message names the cause, and is shown as it stands."""


class TemporaryError(InputError):
    """The error for something that may well work if it is tried again in a moment."""


def quoted(text: str) -> str:
    """Return a person's text in quotes and on one line, short enough to sit in a message.

    >>> quoted("\\x1b[32mgreen\\tword")
    '“�[32mgreen word”'
    """
    line = "".join(c if c.isprintable() else "�" for c in " ".join(text.split())[:41])
    return f"“{line if len(line) <= 40 else line[:39] + '…'}”"
