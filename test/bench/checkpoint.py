"""A seeded checkpoint, and what NumPy computes of it in float64.

checkpoint.py write FILE                  writes the posterior
checkpoint.py kl FILE PRIOR_STD           prints its KL
checkpoint.py draw FILE PRIOR_STD DRAWN   writes one draw from it, and prints the log ratio of the densities there
"""
import json
import struct
import sys

import numpy as np

LAYERS, SHAPE = 25, (1000, 1000)
TENSOR_BYTES = 4 * SHAPE[0] * SHAPE[1]


def write_header(file, names):
    spans = [[i * TENSOR_BYTES, (i + 1) * TENSOR_BYTES] for i in range(len(names))]
    header = json.dumps({name: {"dtype": "F32", "shape": SHAPE, "data_offsets": span} for name, span in zip(names, spans)})
    header += " " * (-len(header) % 8)
    file.write(struct.pack("<Q", len(header)) + header.encode())


def write(path):
    random = np.random.default_rng(4)
    with open(path, "wb") as file:
        write_header(file, [f"layer{layer}.weight_{part}" for layer in range(LAYERS) for part in ("mu", "rho")])
        for _ in range(LAYERS):
            file.write(random.normal(0, 0.002, SHAPE).astype("<f4").tobytes())
            file.write(random.normal(-3, 0.05, SHAPE).astype("<f4").tobytes())


def layers(path):
    """Yields each layer's means and standard deviations."""
    data = np.memmap(path, mode="r")
    start = 8 + struct.unpack("<Q", data[:8])[0]
    header = json.loads(bytes(data[8:start]))

    def tensor(name):
        begin, end = header[name]["data_offsets"]
        return np.asarray(data[start + begin : start + end].view("<f4"), dtype=np.float64)

    for layer in range(LAYERS):
        yield tensor(f"layer{layer}.weight_mu"), np.log1p(np.exp(tensor(f"layer{layer}.weight_rho")))


def kl(path, prior_std):
    total = 0.0
    for mean, std in layers(path):
        total += np.sum(np.log(prior_std / std) + (std**2 + mean**2) / (2 * prior_std**2) - 0.5)
    return total


def draw(path, prior_std, drawn_path):
    random = np.random.default_rng(5)
    total = 0.0
    with open(drawn_path, "wb") as file:
        write_header(file, [f"layer{layer}.weight" for layer in range(LAYERS)])
        for mean, std in layers(path):
            stored = random.normal(mean, std).astype("<f4")
            file.write(stored.tobytes())
            z, prior_z = (stored - mean) / std, stored.astype(np.float64) / prior_std
            rounding = np.spacing(np.abs(stored)).astype(np.float64) / 2
            total += np.sum(np.log(prior_std / std) + (prior_z**2 - z**2) / 2)
            total += np.sum(rounding * np.abs(prior_z / prior_std - z / std) + rounding**2 * np.abs(prior_std**-2 - std**-2) / 2)
    return total


if sys.argv[1] == "write":
    write(sys.argv[2])
elif sys.argv[1] == "kl":
    print(kl(sys.argv[2], float(sys.argv[3])))
else:
    print(draw(sys.argv[2], float(sys.argv[3]), sys.argv[4]))
