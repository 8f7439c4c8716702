"""Find the rows that sum up other rows, and so are no data."""

import re

import numpy as np

from app.readers.cells import is_word, numbers, proven_mark
from app.readers.choices import ReadError
from app.readers.rows import Row, listed, runs

_CLEAR = (
    r"(sub|grand)? ?tota(l[se]?|al)|(zwischen|gesamt)?summ?[aes]?|somme|(ins)?gesamt|Σ|合計|итого"
    r"|mean|average|avg|mittel(wert)?|durchschnitt|moyenne|m[eé]dia|promedio|平均|median"
    r"|st(d|dev|ddev)|st(andard)?\.? ?(dev|err)\w*|standardabweichung|variance|m(in|ax)imum"
)
# The further labels more often name a state or a person, so they count only after an opening one.
_LABEL = re.compile(rf"\b({_CLEAR}|s\.?d|sem?|var|min|max|count|n)\b", re.IGNORECASE)
_OPENING_LABELS = re.compile(
    rf"\b((count|n|min)\n){{0,3}}({_CLEAR}|min\nmax|max\nmin)\b", re.IGNORECASE
)
_FEWEST_SUMMED = 4


def find(body: list[Row], valued: list[int], choice: str) -> set[int]:
    """Return the lines to leave out as summaries, or ask about them.

    A row is a summary if a label such as Total stands in place of its first value, or if it has
    that label and holds the sums of the rows above. The label or the sums alone leave it in doubt.
    """
    labels: dict[int, str] = {}
    for column in range(min(valued[0], 2) + 1):
        texts = [row.cells[column] for row in body]
        words = {text for text in texts if not text.lstrip("=-")[:1].isdigit()}
        known = {text for text in words if _LABEL.search(text[:40]) and is_word(text)}
        labels |= {i: text for i, text in enumerate(texts) if text in known}
    certain = {i for i, label in labels.items() if body[i].cells[valued[0]] == label}
    found = set(certain)
    for run in runs(sorted(labels)):
        text = "\n".join(" ".join(labels[i][:40].split()) for i in run)
        if opening := _OPENING_LABELS.search(text):
            found.update(run[text.count("\n", 0, opening.start()) :])
    if choice == "fit":
        return {body[i].line for i in certain}
    sums = _sums(body, valued[:3], found)
    certain, found = certain | (found & sums), found | sums
    if not choice and (rows := [body[i] for i in sorted(found - certain)]):
        more = f", and so could {listed([row.line for row in rows[1:]])}" if rows[1:] else ""
        raise ReadError(f"{rows[0]} could be data or a summary of other rows{more}", "totals")
    return {body[i].line for i in found}


def _sums(body: list[Row], columns: list[int], labelled: set[int]) -> set[int]:
    """Return the rows in which two numbers are the sums of the unlabelled rows above."""
    texts = ([row.cells[i] for row in body] for i in columns)
    values = np.array([numbers(cells, proven_mark(cells[:200]) or "point")[0] for cells in texts])
    values[~(np.abs(values) < 1e200)] = 0
    terms = np.where(np.isin(np.arange(len(body)), list(labelled)), 0, values)
    is_sum = np.isclose(values, terms.cumsum(axis=1) - terms, rtol=1e-9, atol=0)
    # In a column of zeros and ones, the second 1 is no sum.
    is_sum[:, 1:] &= np.abs(values[:, 1:]) > np.maximum.accumulate(np.abs(terms), axis=1)[:, :-1]
    return {i for i in np.flatnonzero(is_sum.sum(axis=0) > 1).tolist() if i >= _FEWEST_SUMMED}
