"""Results as they print."""

from core.checks import Array


def in_short(values: Array) -> str:
    """A vector for a summary, with the middle of a long one left out."""
    texts = [f"{value:.4g}" for value in values]
    return f"[{', '.join(texts if len(texts) <= 4 else [*texts[:2], '…', texts[-1]])}]"
