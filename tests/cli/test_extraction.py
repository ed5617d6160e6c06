import json

import pytest
from extraction.forecasts import forecast

import webfoot


@pytest.fixture
def pages(tmp_path):
    rows = [{"id": str(n), "html": page, "records": records} for n, (page, records) in enumerate(map(forecast, (0, 1)))]
    (tmp_path / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    for number in 2, 3:
        (tmp_path / f"{number}.html").write_text(forecast(number)[0], "utf-8")


def test_extracted_rows_can_be_read_again_as_labels(cli, pages):
    cli("learn", "labels.jsonl", "-o", "first.yaml")
    cli("extract", "first.yaml", "2.html", "3.html", "-o", "found.csv")
    cli("learn", "found.csv", "-o", "second.yaml")
    rows = map(json.loads, cli("extract", "second.yaml", "labels.jsonl").stdout.splitlines())
    assert list(rows) == [{"id": str(number), "records": forecast(number)[1]} for number in (0, 1)]
    assert "high" in cli("rules", "second.yaml").stdout
    assert "high" in cli("extract", "second.yaml", "-", "--explain", input="<p>Moved</p>").stdout


def receipt(n):
    record = {
        "order": f"{n}41",
        "order_date": f"{n + 12} March 2024",
        "price": f"1 {n}99,50 €",
        "change": f"-{n}.5",
        "size": [f"{n}0 m", f"{n}5 m"],
    }
    cells = "".join(f"<tr><th>{slot}<td>{text}" for slot, text in record.items() if slot != "size")
    return f"<table>{cells}</table><ul><li>{'<li>'.join(record['size'])}</ul>", record


@pytest.mark.parametrize("sheet", ["found.csv", "found.xlsx"])
def test_typed_columns_are_not_learned_as_slots(cli, tmp_path, sheet):
    webfoot.learn(map(receipt, range(1, 5))).save(tmp_path / "first.yaml")
    for n in range(5, 8):
        (tmp_path / f"{n}.html").write_text(receipt(n)[0], "utf-8")
    cli("extract", "first.yaml", "5.html", "6.html", "7.html", "--typed", "-o", sheet)
    if sheet == "found.csv":
        written = (tmp_path / sheet).read_text("utf-8")
        assert all(name in written for name in ("price_number", "price_currency", "order_date_date", "1599.5"))
        (tmp_path / sheet).write_text(written.replace("1599.5", "7"), "utf-8")  # Stale, as after a correction.
    page, record = receipt(9)
    assert webfoot.learn(tmp_path / sheet).extract(page) == [record]


def test_a_project_keeps_rules_and_gives_records(cli, pages):
    cli("learn", "labels.jsonl", "-o", "weather.yaml", "--method", "fields")
    cli("corpus", "2.html", "3.html", "-p", "p", "--lang", "en")
    cli("add-rules", "weather.yaml", "-p", "p", "--match", "3*")
    assert json.loads(cli("rules", "-p", "p").stdout)["match"] == "3*"
    rows = [json.loads(line) for line in cli("records", "-p", "p", "--only-lang", "en").stdout.splitlines()]
    assert [row["high"] for row in rows] == [record["high"] for record in forecast(3)[1]]
    cli("remove-rules", "weather", "-p", "p")
    assert "has no rules" in cli("records", "-p", "p", status=1).stderr


def test_segment_prints_a_row_per_field(cli):
    done = cli("segment", "-", "--domain", "weather", "-f", "csv", input=".TODAY...FOG.\n.MONDAY...SUN.")
    fields = [line.partition(",")[2] for line in done.stdout.splitlines()[1:]]
    assert fields == ["1,1,.TODAY...", "1,2,FOG.", "2,1,.MONDAY...", "2,2,SUN."]


def test_evaluate_prints_the_asked_combination(cli, pages):
    done = cli("evaluate", "labels.jsonl", "--method", "fields", "--repeats", 1, "--slots", "day,sky", "-f", "csv")
    assert done.stdout.splitlines()[1] == 'default,1,"day, sky",100.0,100.0,'


def test_a_value_that_is_not_on_its_page_names_its_row(cli, pages, tmp_path):
    (tmp_path / "labels.csv").write_text("page,day\n2.html,Monday\n2.html,Teusday\n")
    error = cli("learn", "labels.csv", "-o", "rules.yaml", status=1).stderr
    assert "labels.csv, row 3" in error
    assert '"Tuesday"' in error
    assert not (tmp_path / "rules.yaml").exists()
