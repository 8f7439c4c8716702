"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it stands."""


def quoted(text: str) -> str:
    """A user's text on one line, short enough to sit in a message.

    >>> quoted("\\x1b[32mgreen\\tword")
    '“�[32mgreen word”'
    """
    line = "".join(c if c.isprintable() else "�" for c in " ".join(text.split())[:41])
    return f"“{line if len(line) <= 40 else line[:39] + '…'}”"
