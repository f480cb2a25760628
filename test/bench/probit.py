"""The multiclass probit fit to the least kl bound, by L-BFGS-B and Gauss-Hermite quadrature: probit.py FILE."""
import os
import sys
from math import log, pi, sqrt

# At this size more threads only slow SciPy down.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, ndtr, softmax

from kl_bound import kl_bound

table = np.loadtxt(sys.argv[1], delimiter=",")
x = table[:, :-1] / np.linalg.norm(table[:, :-1], axis=1, keepdims=True)
classes, y = np.unique(table[:, -1], return_inverse=True)
n, k = len(y), len(classes)
true = np.eye(k, dtype=bool)[y]
nodes, masses = np.polynomial.hermite_e.hermegauss(24)
masses /= masses.sum()


def convex(w):
    scores = x @ w.reshape(k, -1).T
    loss = (logsumexp(scores, axis=1) - scores[true]).sum() + w @ w / 2
    return loss / n, (((softmax(scores, axis=1) - true).T @ x).ravel() + w) / n


def bound(w):
    scores = x @ w.reshape(k, -1).T
    z = (scores[true][:, None] - scores[~true].reshape(n, k - 1))[:, :, None] + nodes
    cdf = np.maximum(ndtr(z), 1e-300)
    wins = cdf.prod(axis=1) * masses
    rivals = np.einsum("ijt,it->ij", np.exp(-z * z / 2) / cdf, wins) / sqrt(2 * pi)
    slopes = np.empty((n, k))
    slopes[~true], slopes[true] = rivals.ravel(), -rivals.sum(axis=1)
    q = 1 - wins.sum() / n
    p = kl_bound(n, q, w @ w / 2)
    by_budget = p * (1 - p) / (p - q)
    return p, by_budget * (log(p * (1 - q) / (q * (1 - p))) * (slopes.T @ x).ravel() + w) / n


def fit(objective, start, tolerance):
    return minimize(objective, start, jac=True, method="L-BFGS-B", options={"ftol": tolerance, "gtol": 0})


origin = np.zeros(k * x.shape[1])
print(min(fit(bound, start, 1e-9).fun for start in (fit(convex, origin, 1e-3).x, origin)))
