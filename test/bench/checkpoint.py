"""checkpoint.py write FILE makes a seeded checkpoint; checkpoint.py kl FILE PRIOR_STD prints its KL in float64."""
import json
import struct
import sys

import numpy as np

LAYERS, SHAPE = 25, (1000, 1000)
TENSOR_BYTES = 4 * SHAPE[0] * SHAPE[1]


def write(path):
    names = [f"layer{layer}.weight_{part}" for layer in range(LAYERS) for part in ("mu", "rho")]
    spans = [[i * TENSOR_BYTES, (i + 1) * TENSOR_BYTES] for i in range(len(names))]
    header = json.dumps({name: {"dtype": "F32", "shape": SHAPE, "data_offsets": span} for name, span in zip(names, spans)})
    header += " " * (-len(header) % 8)
    random = np.random.default_rng(4)
    with open(path, "wb") as file:
        file.write(struct.pack("<Q", len(header)) + header.encode())
        for _ in range(LAYERS):
            file.write(random.normal(0, 0.002, SHAPE).astype("<f4").tobytes())
            file.write(random.normal(-3, 0.05, SHAPE).astype("<f4").tobytes())


def kl(path, prior_std):
    data = np.memmap(path, mode="r")
    start = 8 + struct.unpack("<Q", data[:8])[0]
    header = json.loads(bytes(data[8:start]))

    def tensor(name):
        begin, end = header[name]["data_offsets"]
        return np.asarray(data[start + begin : start + end].view("<f4"), dtype=np.float64)

    total = 0.0
    for layer in range(LAYERS):
        mean = tensor(f"layer{layer}.weight_mu")
        std = np.log1p(np.exp(tensor(f"layer{layer}.weight_rho")))
        total += np.sum(np.log(prior_std / std) + (std**2 + mean**2) / (2 * prior_std**2) - 0.5)
    return total


if sys.argv[1] == "write":
    write(sys.argv[2])
else:
    print(kl(sys.argv[2], float(sys.argv[3])))
