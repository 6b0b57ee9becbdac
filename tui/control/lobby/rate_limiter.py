"""A rate limit that lets short bursts through."""

import time


class RateLimiter:
    def __init__(self, a_second: float, burst: float) -> None:
        self._rate, self._burst = a_second, burst
        self._left, self._when = burst, time.monotonic()

    def spend(self, amount: float = 1) -> float:
        """Use up an amount, even beyond the limit. Returns the seconds to wait for that."""
        self._refill()
        self._left -= amount
        return max(0.0, -self._left / self._rate)

    def try_spend(self, amount: float = 1) -> bool:
        """Use up an amount only if the limit allows it now."""
        self._refill()
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now
