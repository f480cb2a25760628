"""Intervals for all models, and how many ordered pairs of them differ: rank.py sign|bootstrap FILE."""
import sys

import numpy as np

DELTA = 0.05
RESAMPLES = 10_000

method, path = sys.argv[1:]
losses = np.loadtxt(path, delimiter=",", skiprows=1)
n, models = losses.shape
pairs = ~np.eye(models, dtype=bool)
end = DELTA / (4 * models)


def sign_tests():
    """Exact intervals, and exact sign tests under Holm's rule."""
    from scipy.stats import beta, binom

    errors = losses.sum(axis=0)
    intervals = beta.ppf(end, errors, n - errors + 1), beta.ppf(1 - end, errors + 1, n - errors)
    defeats = losses.T @ (1 - losses)
    p_values = np.sort(binom.cdf(defeats, defeats + defeats.T, 0.5)[pairs])
    rejected = p_values <= DELTA / 2 / np.arange(len(p_values), 0, -1)
    return intervals, int(np.cumprod(rejected).sum())


def bootstrap():
    """Each resample of the examples serves all models. The largest t statistic gives the level for all pairs."""
    generator = np.random.default_rng(0)
    batches = []
    for _ in range(RESAMPLES // 100):
        counts = np.array([np.bincount(generator.integers(n, size=n), minlength=n) for _ in range(100)], dtype=float)
        batches.append(counts @ losses / n)
    means = np.concatenate(batches)
    intervals = np.quantile(means, [end, 1 - end], axis=0)
    first, second = np.triu_indices(models, 1)
    observed = losses.mean(axis=0)
    gaps = observed[first] - observed[second]
    resampled = means[:, first] - means[:, second]
    spread = resampled.std(axis=0)
    level = np.quantile((np.abs(resampled - gaps) / spread).max(axis=1), 1 - DELTA / 2)
    return intervals, int((np.abs(gaps) > level * spread).sum())


print({"sign": sign_tests, "bootstrap": bootstrap}[method]()[1])
