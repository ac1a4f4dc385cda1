"""python load_example.py TABLE...

Runs this bundle's model on each row of a table, or on each sample of an .npy or .npz file. A table
is a CSV or TSV file in UTF-8, or with the package pandas a Parquet or xlsx file. Its columns are
found by the titles in model_card.json; if that has none, the first ones are taken.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np


def read_rows(file: Path) -> list[list[Any]]:
    if file.suffix in (".parquet", ".xlsx"):
        import pandas

        frame = (pandas.read_excel if file.suffix == ".xlsx" else pandas.read_parquet)(file)
        return [list(frame.columns), *frame.to_numpy().tolist()]
    lines = file.read_text(encoding="utf-8-sig").strip().splitlines()
    separator = next((mark for mark in "\t;" if mark in lines[0]), ",")
    return [row for row in csv.reader(lines, delimiter=separator) if row]


def read_values(file: Path, titles: list[str], count: int) -> Any:
    if file.suffix in (".npy", ".npz"):
        arrays = np.load(file)
        return arrays if file.suffix == ".npy" else arrays[arrays.files[0]]
    rows = [[str(cell).strip() for cell in row] for row in read_rows(file)]
    has_header = not rows[0][0].lstrip("+-.")[:1].isdigit()
    by_title = has_header and titles
    columns = [rows[0].index(title) for title in titles] if by_title else range(count)
    return np.array(
        [[float(row[i].replace(",", ".")) for i in columns] for row in rows[has_header:]]
    )


def prepare(model: dict[str, Any], files: list[str]) -> Iterator[list[Any]]:
    shape = [1, *model["least_sizes"][0][1:]]
    for file in files:
        rows = read_values(Path(file), model.get("columns", []), int(np.prod(shape)))
        for number, row in enumerate(rows, 1):
            yield [([row.reshape(shape)], {"name": f"row {number}"})]
