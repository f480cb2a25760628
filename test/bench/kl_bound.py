"""The kl bound as people script it, with SciPy's brentq. As a command: kl_bound.py N RISK KL."""
import sys
from functools import cache
from math import log

from scipy.optimize import brentq


def kl_inverse(q, budget):
    def surplus(p):
        return (q * log(q / p) if q > 0 else 0) + (1 - q) * log((1 - q) / (1 - p)) - budget

    top = 1 - 1e-15
    return 1.0 if surplus(top) <= 0 else brentq(surplus, max(q, 1e-300), top)


@cache
def xi(n):
    total, term, k = 1.0, 1.0, 0
    while term > 1e-17:
        total += term
        k += 1
        term *= (n - k) / n
    return total


def kl_bound(n, risk, kl, delta=0.05):
    return kl_inverse(risk, (kl + log(xi(n) / delta)) / n)


if __name__ == "__main__":
    print(kl_bound(int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3])))
