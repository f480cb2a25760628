"""Writes the files in this folder with pyarrow, polars, pandas and openpyxl. The tests state what they hold."""
import datetime
import os
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather as feather
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))

types = pa.table({
    "int64": pa.array([1, None, 2**53 + 1], pa.int64()),
    "uint8": pa.array([0, 1, 255], pa.uint8()),
    "uint64": pa.array([0, 1, 2**64 - 1], pa.uint64()),
    "float16": pa.array(np.array([0.5, 0.25, 1], np.float16)),
    "float32": pa.array([0.1, None, 1], pa.float32()),
    "decimal": pa.array([Decimal("0.30"), None, Decimal("-1.25")], pa.decimal128(5, 2)),
    "wide": pa.array([Decimal("0.123456789012345678"), Decimal(0), Decimal(1)], pa.decimal128(38, 18)),
    "dictionary": pa.array(["cat", " dog", "cat"]).dictionary_encode(),
    "boolean": [True, False, None],
    "day": [datetime.date(2024, 1, 2)] * 3,
    "struct": [{"acc": 1.0, "tags": ["a"]}, None, {"acc": None, "tags": []}],
    "list": [[{"pass": True}], [], None],
})
pq.write_table(types, "types.parquet", store_schema=False)
feather.write_feather(types, "types.feather", compression="uncompressed")

rows = np.arange(600)
frame = pd.DataFrame({"id": [f"q{row}" for row in rows], "a": rows % 3 == 0, "b": rows % 8 / 8})
losses = pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata()
for codec, version in [("snappy", "1.0"), ("gzip", "2.0"), ("zstd", "1.0"), ("brotli", "2.0"), ("lz4", "1.0")]:
    pq.write_table(losses, f"{codec}.parquet", compression=codec, data_page_version=version, row_group_size=350,
                   data_page_size=64, write_batch_size=100, write_page_checksum=True)
for codec in ["lz4", "zstd"]:
    feather.write_feather(losses, f"{codec}.feather", compression=codec, chunksize=350)
with pa.ipc.new_stream("stream.arrow", losses.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as stream:
    stream.write_table(losses, max_chunksize=350)
polars = pl.from_pandas(frame).with_columns(pl.col("id").cast(pl.Categorical))
polars.write_parquet("polars.parquet")
polars.write_ipc("polars.feather", compression="zstd")
pl.from_pandas(frame).write_ipc_stream("polars.arrow", compression="lz4")
nested = pa.table({"row": [{"id": int(row), "all": [1] * (row % 3)} for row in rows]})
pq.write_table(nested, "nested.parquet", data_page_size=64, write_batch_size=50)

pd.DataFrame({"a": [0, 1]}, index=[1, 0]).set_index(pd.Index(["x", "y"], name="fold"), append=True).to_parquet("index.parquet")
pd.DataFrame({"a": [0, 1]}, index=pd.RangeIndex(1, 3, name="epoch")).to_parquet("range.parquet")

moments = [1_700_000_000_123_456_789, 1_700_000_000_123_456_000, -1]
rare = {
    "nanoseconds": pa.array(moments, pa.timestamp("ns")),
    "microseconds": pa.array([1, 86_400_000_000, 1000], pa.timestamp("us")),
    "json": pa.array(['{"acc": NaN, "n": 2}', "not JSON", None], pa.json_()),
    "bytes": pa.array([b"\x00\x10", b"", None]),
    "map": pa.array([[("a", {"x": 1, "y": "b"})], [], None],
                    pa.map_(pa.string(), pa.struct([("x", pa.int8()), ("y", pa.string())]))),
    "metrics": pa.array([{"t": 0.7, "note": "a"}, {"t": 0.1, "note": "b"}, None],
                        pa.struct([("t", pa.float32()), ("note", pa.string())])),
}
pq.write_table(pa.table(rare), "rare.parquet", store_schema=False)
feather.write_feather(pa.table({
    **rare,
    "runs": pa.RunEndEncodedArray.from_arrays(pa.array([2, 3], pa.int64()), [0.5, None]),
    "views": pa.ListViewArray.from_arrays([1, 0, 0], [2, 1, 0], [7, 8, 9]),
    "large views": pa.array([[1], None, [2, 3]], pa.large_list_view(pa.int8())),
    "pairs": pa.array([[1, 2], [3, 4], None], pa.list_(pa.int8(), 2)),
    "dictionary": pa.DictionaryArray.from_arrays(pa.array([1, None, 0], pa.int64()), ["x", "y"]),
    "union": pa.UnionArray.from_dense(pa.array([0, 1, 0], pa.int8()), pa.array([0, 0, 1], pa.int32()),
                                      [pa.array([5, 6]), pa.array(["z"])]),
    "interval": pa.array([(1, 2, 3), None, None], pa.month_day_nano_interval()),
    "nothing": pa.nulls(3),
    "last": [0, 1, 1],
}), "rare.feather", compression="zstd")
pl.DataFrame({"wide": pl.Series([0, -16, 2**100], dtype=pl.Int128), "last": [0, 1, 1]}).write_ipc("int128.feather")

growing = pa.schema([("class", pa.dictionary(pa.int8(), pa.string()))])
with pa.ipc.new_stream("deltas.arrow", growing, options=pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True)) as stream:
    for indices, entries in [([0], ["a"]), ([1, 0], ["a", "b"]), ([0], ["c"])]:
        stream.write_batch(pa.record_batch([pa.DictionaryArray.from_arrays(pa.array(indices, pa.int8()), entries)], growing))

ranged = pa.Table.from_pandas(pd.DataFrame({"a": [0, 1]}, index=pd.RangeIndex(2, name="id")))
pq.write_table(pa.concat_tables([ranged, ranged]), "stale.parquet")
feather.write_feather(pa.concat_tables([ranged, ranged]), "stale.feather")

# Each text unpacks to 2 MB, and all of them to more than the limit on one page or batch.
long_texts = pa.array([f"{row}" + "x" * 2**21 for row in range(300)])
heavy = pa.table({"result": pa.StructArray.from_arrays([pa.array(np.arange(300) % 2), long_texts], ["loss", "text"])})
pq.write_table(heavy, "heavy.parquet", compression="zstd", use_dictionary=False, write_statistics=False, data_page_size=2**30)
feather.write_feather(heavy, "heavy.feather", compression="zstd")

book = openpyxl.Workbook()
book.active.title = "empty"
sheet = book.create_sheet("results")
sheet["A1"] = "Results of 3 May"
for line, cells in {3: ["name", "risk", "ok", "when"], 4: ["a & b", 0.3, True, datetime.time(12)],
                    6: ["c", 0.574, False, "#DIV/0!"]}.items():
    for column, value in enumerate(cells):
        sheet.cell(line, 2 + column, value)
sheet["C4"].number_format = "0.00"
sheet["C6"].number_format = "0%"
book.save("title.xlsx")
sheet = book.create_sheet("formulas")
for cells in [["a", "b"], [1, "=1-A2"]]:
    sheet.append(cells)
book.save("sheets.xlsx")
frame.to_excel("losses.xlsx", index=False)
