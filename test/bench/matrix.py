"""Reads a loss matrix with numpy.loadtxt, and prints its number of rows and the mean of each column."""
import json
import sys

import numpy as np

losses = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
print(json.dumps({"n": len(losses), "risks": losses.mean(axis=0).tolist()}))
