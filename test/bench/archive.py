"""Writes an archive in the form of Inspect's: 100,000 samples of 10 kB."""
import json
import random
import sys
import zipfile

SAMPLES = 100_000
random.seed(1)
words = ["".join(random.choices("abcdefghij", k=6)) for _ in range(5000)]
texts = [" ".join(random.choices(words, k=140)) for _ in range(200)]

with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
    for i in range(SAMPLES):
        messages = [{"role": "user", "content": text} for text in random.choices(texts, k=10)]
        sample = {"id": i, "epoch": 1, "messages": messages, "scores": {"match": {"value": "C" if i % 4 else "I"}}}
        archive.writestr(f"samples/{i}_epoch_1.json", json.dumps(sample))
    header = {"version": 2, "status": "success", "eval": {"task": "sums"}, "results": {"total_samples": SAMPLES}}
    archive.writestr("header.json", json.dumps(header))
