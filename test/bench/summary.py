"""The certificate of `occam` or `pac-bayes` on a summary with a uniform prior: summary.py COMMAND FILE N."""
import sys

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp

from kl_bound import kl_inverse, xi

command, path, n = sys.argv[1], sys.argv[2], int(sys.argv[3])
risks = np.loadtxt(path, delimiter=",", skiprows=1, usecols=1)


def catoni(log_c):
    """The least kl bound over all posteriors is the least of this over C."""
    c = np.exp(log_c)
    free_energy = np.log(len(risks)) - logsumexp(-n * c * risks)
    return np.expm1(-(free_energy + np.log(xi(n) / 0.05)) / n) / np.expm1(-c)


if command == "occam":
    print(kl_inverse(risks.min(), np.log(len(risks) / 0.05) / n))
else:
    print(minimize_scalar(catoni, bounds=(-5, 2), method="bounded", options={"xatol": 1e-6}).fun)
