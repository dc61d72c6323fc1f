"""K*-means (Cheung, 2003; second paper, section 2.2): seeds compete, and surplus ones die."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import pdist, squareform

from docclust.algorithms.gaussians import coordinates, sample, seeds
from docclust.algorithms.interface import Partition
from docclust.arrays import Floats, Ints, in_ranges, kernel
from docclust.representations.space import Space

MAX_DIMENSIONS = 40
SAMPLE = 6000
"""The seeds learn from this many records, or 100 a seed if that is more, and then take all."""

PLACING_PASSES = 5
PASSES = 20
RIDGE = 0.2
"""The share of the pooled variance that is added to each covariance, to keep it invertible."""


class Units(NamedTuple):
    """The seeds as they learn; the arrays change in place."""

    means: Floats  # (k, dimensions)
    covariances: Floats  # (k, dimensions, dimensions)
    shares: Floats  # (k,): α, the share of inputs that each has lately won

    def pooled(self) -> float:
        """The variance along one axis, averaged over all seeds."""
        spread = self.shares @ np.trace(self.covariances, axis1=1, axis2=2)
        return max(float(spread) / self.means.shape[1], 1e-6)

    def metric(self, size: int, pooled: float) -> tuple[Floats, Floats]:
        """Each seed's whitening matrix W, with WᵀW = Σ⁻¹, and its ln det Σ.

        Σ is drawn toward the pooled sphere, the more so the fewer of the `size` inputs it rests on.
        """
        dims = self.means.shape[1]
        trust = (self.shares * size / (self.shares * size + 2 * dims))[:, None, None]
        shrunk = trust * self.covariances + (1 - trust + RIDGE) * pooled * np.eye(dims)
        whitening = np.linalg.inv(np.linalg.cholesky(shrunk))
        return whitening.astype(np.float32), np.linalg.slogdet(shrunk)[1]

    def costs(self, size: int, pooled: float) -> Floats:
        """Equation 3's ρ, summed over each seed's inputs, plus the BIC price of its mean."""
        whitening, volumes = self.metric(size, pooled)
        distances = (whitening @ self.covariances * whitening).sum(axis=(1, 2))
        price = self.means.shape[1] * np.log(size)
        return size * self.shares * (distances + volumes - 2 * np.log(self.shares)) + price

    def joined(self, others: Ints) -> Units:
        """What each seed would be if it also had the inputs of another."""
        shares = self.shares + self.shares[others]
        part = (self.shares[others] / shares).astype(np.float32)[:, None]
        gap, wide = self.means[others] - self.means, part[:, None]
        between = gap[:, :, None] * gap[:, None]
        spread = (1 - wide) * (self.covariances + wide * between) + wide * self.covariances[others]
        return Units(self.means + part * gap, spread, shares)


def kstar(space: Space, k: int, rng: np.random.Generator, dimensions: int) -> Partition:
    points = coordinates(space, dimensions or min(k + 2, MAX_DIMENSIONS))
    return Partition(kstar_means(points, k, rng))


def kstar_means(points: Floats, k: int, rng: np.random.Generator) -> Ints:
    """Each point's winning seed, of at most k."""
    points = np.ascontiguousarray(points, np.float32)
    inputs = sample(points, max(SAMPLE, 100 * k), rng)
    size = len(inputs)
    units = _place(inputs, k, rng)
    _learn(inputs, units, rng)
    while len((fewer := _without_surplus(units, size)).means) < len(units.means):
        _learn(inputs, units := fewer, rng)
    whitening, volumes = units.metric(size, units.pooled())
    penalties = volumes - 2 * np.log(units.shares)

    def assign(start: int, stop: int) -> Ints:
        return _winners(points[start:stop], units.means, whitening, penalties)

    return np.concatenate(in_ranges(assign, len(points)))


def _place(inputs: Floats, k: int, rng: np.random.Generator) -> Units:
    """Stage 1: frequency-sensitive competitive learning, which leaves no seed without inputs."""
    size, dims = inputs.shape
    means, wins, winners = seeds(inputs, k, rng), np.full(k, size / k), np.zeros(size, np.int32)
    for _ in range(PLACING_PASSES):
        _take_turns(inputs, rng.permutation(size), means, wins, min(4 * k / size, 0.25), winners)
    covariances = np.zeros((k, dims, dims), np.float32)
    for seed in np.unique(winners):
        offsets = inputs[winners == seed] - means[seed]
        covariances[seed] = offsets.T @ offsets / len(offsets)
    return Units(means, covariances, np.full(k, 1 / k))


def _learn(inputs: Floats, units: Units, rng: np.random.Generator) -> None:
    """Stage 2: show the inputs again and again, until hardly any changes its winner."""
    size, state = len(inputs), (units.means, units.covariances, units.shares)
    rate = min(2 * len(units.means) / size, 0.25)  # a seed forgets most of its past within a pass
    winners = np.zeros(size, np.int32)
    for _ in range(PASSES):
        before, metric = winners.copy(), units.metric(size, units.pooled())
        _compete(inputs, rng.permutation(size), *state, *metric, rate, winners)
        if np.count_nonzero(winners != before) <= size // 1000:
            break


def _without_surplus(units: Units, size: int) -> Units:
    """Let a seed die where its nearest rival would serve the inputs of both at less cost.

    Competition alone is slow to end an even split of one cluster between two seeds.
    """
    apart = squareform(pdist(units.means))
    np.fill_diagonal(apart, np.inf)
    rivals, pooled = apart.argmin(axis=1), units.pooled()
    both, costs = units.joined(rivals), units.costs(size, pooled)
    savings = costs + costs[rivals] - both.costs(size, pooled)
    grown, dead = np.zeros((2, len(rivals)), bool)
    for seed in np.argsort(-savings)[: np.count_nonzero(savings > 0)]:
        if seed != rivals[seed] and not (grown | dead)[[seed, rivals[seed]]].any():
            grown[seed] = dead[rivals[seed]] = True
    kept = ~(grown | dead)
    return Units(*(np.concatenate([u[kept], b[grown]]) for u, b in zip(units, both, strict=True)))


@kernel
def _take_turns(
    inputs: Floats, order: Ints, means: Floats, wins: Floats, rate: float, winners: Ints
) -> None:
    """Equations 1 and 2: a seed's distances count for more the more it has won."""
    for row in order:
        winner, least = 0, np.inf
        for seed in range(len(means)):
            square = np.float32(0)
            for j in range(inputs.shape[1]):
                square += (inputs[row, j] - means[seed, j]) ** 2
            if wins[seed] * np.sqrt(square) < least:
                winner, least = seed, wins[seed] * np.sqrt(square)
        for j in range(inputs.shape[1]):
            means[winner, j] += rate * (inputs[row, j] - means[winner, j])
        wins[winner] += 1
        winners[row] = winner


@kernel
def _compete(
    inputs: Floats,
    order: Ints,
    means: Floats,
    covariances: Floats,
    shares: Floats,
    whitening: Floats,
    volumes: Floats,
    rate: float,
    winners: Ints,
) -> None:
    """Equations 3 and 4: the winner moves toward each input, and its rivals lose α."""
    dims, step = inputs.shape[1], rate / len(means)
    offset, penalties = np.empty(dims, np.float32), volumes - 2 * np.log(shares)
    for row in order:
        winner = _winner(inputs[row], means, whitening, penalties, winners[row], offset)
        winners[row] = winner
        for i in range(dims):
            offset[i] = inputs[row, i] - means[winner, i]
            means[winner, i] += rate * offset[i]
        for i in range(dims):
            for j in range(dims):
                change = offset[i] * offset[j] - covariances[winner, i, j]
                covariances[winner, i, j] += np.float32(rate) * change
        shares *= 1 - step
        penalties -= 2 * np.log(1 - step)
        shares[winner] += step
        penalties[winner] = volumes[winner] - 2 * np.log(shares[winner])


@kernel
def _winners(points: Floats, means: Floats, whitening: Floats, penalties: Floats) -> Ints:
    offset = np.empty(points.shape[1], np.float32)
    return np.array([_winner(point, means, whitening, penalties, 0, offset) for point in points])


@kernel
def _winner(
    point: Floats, means: Floats, whitening: Floats, penalties: Floats, guess: int, offset: Floats
) -> int:
    """The seed of least (x − m)ᵀ Σ⁻¹ (x − m) + ln det Σ − 2 ln α.

    A seed's sum is abandoned once it passes the best so far, so a good first guess saves time.
    """
    winner, least = guess, np.inf
    for turn in range(len(means)):
        seed = guess if turn == 0 else 0 if turn == guess else turn
        for i in range(len(point)):
            offset[i] = point[i] - means[seed, i]
        cost = penalties[seed]
        for i in range(len(point)):
            if cost >= least:
                break
            product = np.float32(0)
            for j in range(i + 1):
                product += whitening[seed, i, j] * offset[j]
            cost += product * product
        if cost < least:
            winner, least = seed, cost
    return winner
