import csv
import datetime
import io
import json
import tracemalloc
from decimal import Decimal

import openpyxl
import pyarrow.parquet as pq
import pytest

from webfoot.errors import UsageError
from webfoot.formats.rows import write_rows
from webfoot.formats.sheets import read_sheet

TEXTS = ["=1+1", "@SUM(A1)", "-5 to 0", "+cmd|calc", "-5", "two\nlines", "[red]é[/red]"]


def written(rows, format):
    stream = io.BytesIO()
    write_rows(rows, stream, format)
    return stream.getvalue()


def test_csv_holds_no_formula_and_numbers_stay_numbers():
    cells = list(csv.reader(io.StringIO(written([{"a": one} for one in [*TEXTS[:5], -5]], "csv").decode())))
    assert cells == [["a"], ["'=1+1"], ["'@SUM(A1)"], ["'-5 to 0"], ["'+cmd|calc"], ["-5"], ["-5"]]


def test_xlsx_holds_no_formula_and_numbers_stay_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(written([{"=a": "=1+1\x01", "b": -5}], "xlsx"))).active
    assert [(cell.value, cell.data_type) for row in sheet for cell in row] == [
        ("=a", "s"),
        ("b", "s"),
        ("=1+1\ufffd", "s"),
        (-5, "n"),
    ]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_sheet_that_we_wrote_reads_back(tmp_path, suffix):
    write_rows([{"a": text, "b": "x"} for text in TEXTS], tmp_path / f"out.{suffix}")
    assert [row.cells["a"] for row in read_sheet(tmp_path / f"out.{suffix}").rows] == TEXTS


def test_a_table_passes_no_escape_or_markup_to_the_terminal():
    shown = written([{"a": "\x1b[2J[red]x[/red]"}], "table").decode()
    assert "\x1b" not in shown
    assert "[red]x[/red]" in shown


def test_json_lines_are_one_line_of_strict_json():
    line = written([{"a": "x\u2028y", "b": float("nan"), "c": datetime.date(2024, 3, 1)}], "jsonl").decode()
    assert len(line.splitlines()) == 1
    assert json.loads(line) == {"a": "x\u2028y", "b": None, "c": "2024-03-01"}


def test_parquet_keeps_types_and_takes_mixed_columns():
    table = pq.read_table(io.BytesIO(written([{"n": 1, "v": "a"}, {"n": 2, "v": ["b", "c"]}], "parquet")))
    assert table.to_pydict() == {"n": [1, 2], "v": ["a", "b | c"]}


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(UsageError, match="jsonl, csv"):
        written([], "xls")


def test_xlsx_keeps_sums_and_times_as_such_and_loses_no_digit():
    row = {"sum": Decimal(12), "time": datetime.datetime(2024, 3, 1, 12), "code": 2**53 + 1}
    sheet = openpyxl.load_workbook(io.BytesIO(written([row], "xlsx"))).active
    assert list(sheet.values)[1] == (12, row["time"], "9007199254740993")


def test_parquet_takes_a_type_that_shows_late():
    rows = [{"a": None, "b": 1, "c": 1, "d": []}] * 2500 + [{"a": 7, "b": 0.5, "c": "x", "d": ["y"]}]
    found = pq.read_table(io.BytesIO(written(rows, "parquet"))).to_pylist()
    assert found == [{"a": None, "b": 1.0, "c": "1", "d": []}] * 2500 + rows[-1:]


def test_parquet_holds_few_rows_at_a_time():
    written([{"a": "x"}], "parquet")
    tracemalloc.start()
    written(({"a": f"{number:1000}"} for number in range(20_000)), "parquet")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
