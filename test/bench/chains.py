"""Viterbi and forward-backward in logs, as a plain NumPy loop: chains.py FILE.

Prints the mean expected loss of the most probable labellings, and the mean CRF loss.
"""
import json
import sys

import numpy as np


def log_sum_exp(scores, axis):
    top = scores.max(axis=axis)
    return top + np.log(np.exp(scores - np.expand_dims(top, axis)).sum(axis=axis))


def viterbi(unary, transition):
    best, pointers = unary[0], []
    for scores in unary[1:]:
        arrivals = best[:, None] + transition
        pointers.append(arrivals.argmax(axis=0))
        best = arrivals.max(axis=0) + scores
    path = [best.argmax()]
    for before in reversed(pointers):
        path.append(before[path[-1]])
    return path[::-1]


def forward_backward(unary, transition):
    forward, backward = unary.copy(), np.zeros_like(unary)
    for i in range(1, len(unary)):
        forward[i] += log_sum_exp(forward[i - 1][:, None] + transition, 0)
    for i in range(len(unary) - 2, -1, -1):
        backward[i] = log_sum_exp(transition + unary[i + 1] + backward[i + 1], 1)
    log_partition = log_sum_exp(forward[-1], 0)
    return np.exp(forward + backward - log_partition), log_partition


expected_losses, crf_losses = [], []
for line in open(sys.argv[1]):
    record = json.loads(line)
    unary, transition, labels = (np.array(record[key]) for key in ("unary", "transition", "labels"))
    positions = np.arange(len(unary))
    marginals, log_partition = forward_backward(unary, transition)
    expected_losses.append(1 - marginals[positions, viterbi(unary, transition)].mean())
    crf_losses.append(log_partition - unary[positions, labels].sum() - transition[labels[:-1], labels[1:]].sum())
print(np.mean(expected_losses), np.mean(crf_losses))
