"""Parquet files and Excel workbooks, as rows of text."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .protocol import Refusal, one_sentence

MOST_CELLS = 20_000_000


def text_of(value: Any) -> str:
    """As a CSV file would hold it, with a list as JSON."""
    if isinstance(value, dict) and "path" in value:  # the datasets library's images and clips
        return text_of(value["path"])
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None or isinstance(value, bytes) else str(value).strip()


def parquet_rows(file: Path) -> Iterator[Iterable[Any]]:
    from pyarrow import parquet

    with file.open("rb") as stream:
        table = parquet.ParquetFile(stream)
        names = table.schema_arrow.names
        if table.metadata.num_rows * len(names) > MOST_CELLS:
            raise Refusal("huge_table", file.name)
        yield ["" if name.startswith("__index_level_") else name for name in names]
        for batch in table.iter_batches(1024):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def workbook_rows(file: Path) -> Iterator[Iterable[Any]]:
    import openpyxl

    sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).active
    sheet.reset_dimensions()  # some programs record a wrong extent
    yield from sheet.iter_rows(values_only=True)


def read_table(file: str) -> list[list[str]]:
    """Of a workbook, the sheet that it opens at."""
    path, rows, cells = Path(file), [], 0
    try:
        for row in (parquet_rows if path.suffix.lower() == ".parquet" else workbook_rows)(path):
            rows.append([text_of(value) for value in row])
            cells += len(rows[-1]) + 1
            if cells > MOST_CELLS:
                raise Refusal("huge_table", path.name)
    except (Refusal, ModuleNotFoundError):
        raise
    except Exception as error:
        raise Refusal("unreadable_table", f"{path.name}: {one_sentence(error)}") from error
    return rows
