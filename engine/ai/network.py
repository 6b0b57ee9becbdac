"""A neural network with one hidden layer, which gives one number for one unit's features."""

from functools import lru_cache
from operator import mul

Features = tuple[float, ...]


class Network:
    def __init__(self, table: str) -> None:
        """A paragraph for each neuron: its output weight, its bias, and a weight for each feature.

        They are in thousandths. The first neuron is linear, and the others are rectified.
        """
        self.rows = [[int(n) / 1000 for n in row.split()] for row in table.split("\n\n")]
        self._outputs = [row[0] for row in self.rows]
        self._part = lru_cache(maxsize=4096)(self._inputs_from)
        self._weights = lru_cache(maxsize=None)(self._weights_from)
        self.value = lru_cache(maxsize=1024)(self._value)

    def _weights_from(self, start: int) -> list[list[float]]:
        return [row[2 + start :] for row in self.rows]

    def _inputs_from(self, start: int, group: Features) -> list[float]:
        """What one group of features adds to each neuron. The first brings the biases."""
        found = [sum(map(mul, group, weights)) for weights in self._weights(start)]
        return found if start else [x + row[1] for x, row in zip(found, self.rows, strict=True)]

    def _value(self, groups: tuple[Features, ...]) -> float:
        parts, start = [], 0
        for group in groups:
            parts.append(self._part(start, group))
            start += len(group)
        inputs = zip(self._outputs, map(sum, zip(*parts, strict=True)), strict=True)
        weight, linear = next(inputs)
        return float(weight * linear + sum([weight * x for weight, x in inputs if x > 0]))
