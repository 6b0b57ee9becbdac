"""Fits the network to games by temporal differences: TD(lambda), with the dice's luck taken off."""

from typing import NamedTuple

import numpy as np

BATCH = 256
TRACE = 0.7
"""Lambda: how far a position's target looks past the position after it."""


class Games(NamedTuple):
    features: np.ndarray
    """A row for each unit of each position."""
    signs: np.ndarray
    """For each row: 1 for a unit of the first side, and -1 for one of the second."""
    units: np.ndarray
    """For each position, its number of rows."""
    luck: np.ndarray
    """For each position, what the dice then added to the first side's chance to win."""
    lengths: np.ndarray
    """For each game, its number of positions."""
    results: np.ndarray
    """For each game, the first side's final log odds."""

    @staticmethod
    def joined(parts):
        return Games(*map(np.concatenate, zip(*parts, strict=True)))


def logistic(log_odds):
    return 1 / (1 + np.exp(-log_odds))


class Fitter:
    """`weights` has a column for each neuron, which is a row of `engine.ai.network.Network`."""

    def __init__(self, weights, seed):
        self.weights, self.rng = weights, np.random.default_rng(seed)
        self._mean, self._square, self._steps = weights * 0, weights * 0, 0
        self._centre = None

    def _neurons(self, features):
        inputs = features @ self.weights[2:] + self.weights[1]
        np.maximum(inputs[:, 1:], 0, out=inputs[:, 1:])
        return inputs

    def chances(self, games):
        values = self._neurons(games.features) @ self.weights[0]
        return logistic(np.add.reduceat(values * games.signs, np.cumsum(games.units) - games.units))

    def targets(self, games, trace=TRACE):
        chances, ends = self.chances(games), np.cumsum(games.lengths)
        targets, later = np.zeros_like(chances), logistic(games.results)
        for back in range(games.lengths.max()):
            going = games.lengths > back
            at = ends[going] - 1 - back
            targets[at] = later[going] - games.luck[at]
            later[going] = (1 - trace) * chances[at] + trace * targets[at]
        return targets

    def learn(self, games, rate, trace=TRACE, decay=0.02):
        """One pass through the positions, in a random order."""
        targets, starts = self.targets(games, trace), np.cumsum(games.units) - games.units
        if self._centre is None:
            self._centre = games.features.mean(0)
        order = self.rng.permutation(len(targets))
        for batch in np.array_split(order, max(len(order) // BATCH, 1)):
            units = games.units[batch]
            first = np.cumsum(units) - units
            rows = np.repeat(starts[batch] - first, units) + np.arange(units.sum())
            features, signs = games.features[rows], games.signs[rows]
            neurons = self._neurons(features)
            chances = logistic(np.add.reduceat(neurons @ self.weights[0] * signs, first))
            errors = np.repeat(chances - targets[batch], units) * signs / len(batch)
            back = errors[:, None] * self.weights[0]
            back[:, 1:] *= neurons[:, 1:] > 0
            gradient = np.vstack(
                [errors @ neurons, back.sum(0), (features - self._centre).T @ back]
            )
            self._step(gradient, rate, decay)

    def _step(self, gradient, rate, decay):
        """AdamW, on features less their means, which is much quicker to converge."""
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        step = rate * self._mean / (np.sqrt(self._square / (1 - 0.995**self._steps)) + 1e-8)
        step += rate * decay * self.weights
        step[1] -= self._centre @ step[2:]
        self.weights -= step


def random_weights(features, neurons, seed):
    weights = np.random.default_rng(seed).normal(size=(2 + features, neurons)) * 0.06
    weights[1] = 0.1
    return weights.astype("f4")
