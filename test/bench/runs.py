"""Prints the kl bound of each row of a CSV of runs."""
import csv
import sys

from kl_bound import kl_bound

with open(sys.argv[1], newline="") as file:
    for row in csv.DictReader(file):
        print(kl_bound(int(row["n"]), float(row["risk"]), float(row["kl"])))
