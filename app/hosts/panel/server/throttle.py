"""Limit the rate at which one visitor's messages are read."""

import time
from collections.abc import Callable

MESSAGES_A_SECOND, BURST = 150, 300


class Throttle:
    """A token bucket, which allows a burst of messages and then a steady rate."""

    def __init__(self, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._counted, self._allowance = clock, clock(), float(BURST)

    def pause(self) -> float:
        """Count a message, and return the seconds to wait before reading the next."""
        now = self._clock()
        earned = (now - self._counted) * MESSAGES_A_SECOND
        self._allowance, self._counted = min(BURST, self._allowance + earned) - 1, now
        return max(0.0, -self._allowance / MESSAGES_A_SECOND)
