"""Times brentq in a loop over seeded problems, and prints the problems, the answers and the seconds."""
import json
import random
import sys
from time import perf_counter

from kl_bound import kl_inverse

random.seed(1)
problems = [(random.uniform(0, 0.5), 10 ** random.uniform(-5, 0)) for _ in range(int(sys.argv[1]))]
start = perf_counter()
answers = [kl_inverse(q, budget) for q, budget in problems]
print(json.dumps({"seconds": perf_counter() - start, "problems": problems, "answers": answers}))
