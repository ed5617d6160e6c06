import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pyarrow.parquet as pq
import pytest
from extraction.forecasts import forecast
from misbehaving import Site
from sample_projects import everything, three_languages

from webfoot import Project
from webfoot.errors import UsageError, WebfootError
from webfoot.project.sql import TABLES

MANUAL = (Path(__file__).parents[2] / "docs/sql.md").read_text("utf-8")
QUESTIONS = dict(re.findall(r"^### (.*)\n[^#]*?```sql\n([^`]*)```", MANUAL, re.MULTILINE))


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    return everything(tmp_path_factory.mktemp("it's [full]"))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return three_languages(tmp_path_factory.mktemp("plain"))


def rows(project, query, parameters=None):
    return [tuple(row.values()) for row in project.sql(query, parameters).to_pylist()]


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_question_of_the_manual_has_an_answer(full, question):
    assert rows(full, QUESTIONS[question])


def test_the_manuals_answers_are_right(full):
    highs = {found[0]["place"]: mean(float(one["high"]) for one in found) for _, found in map(forecast, (2, 3))}
    answer = rows(full, QUESTIONS["What is the mean forecast high in each place?"])
    assert {place: high for place, high, _ in answer} == pytest.approx(highs, abs=0.051)
    typical = [row[0].lower() for row in rows(full, QUESTIONS["Which terms are typical of one site?"])]
    assert any(term.startswith("wind turbine") for term in typical[:4])
    assert rows(full, QUESTIONS["Which sites had dead links?"])[0][1:3] == (404, 1)


@pytest.mark.parametrize("table", TABLES)
def test_the_manual_names_every_column(full, table):
    described = re.search(rf"^\| `{table}` \|.*", MANUAL, re.MULTILINE)[0]
    columns = full.sql(f"FROM {table} LIMIT 0").column_names
    assert [name for name in columns[: 4 if table == "records" else None] if f"`{name}`" not in described] == []


def test_only_the_tables_that_are_read_are_built(tmp_path):
    project = three_languages(tmp_path)
    query = """WITH terms AS (SELECT id AS phrases FROM Documents) -- FROM tokens
               SELECT count(phrases) AS records, 'lexicon' FROM terms"""
    assert rows(project, query) == [(4, "lexicon")]
    assert not [name for name in ("tokens", "records", "fetches") if (project.path / "tables" / name).exists()]


@pytest.mark.parametrize("table", ["fetches", "records", "record_values", "mirrors"])
def test_a_table_with_nothing_in_it_is_empty(plain, table):
    assert rows(plain, f"FROM {table}") == []


def test_statements_parameters_and_the_users_own_files(plain, tmp_path):
    (tmp_path / "owners.csv").write_text("site,owner\na.example,Ada\n")
    script = """SET memory_limit = '2GB'; FROM pages; CREATE TABLE kept AS FROM documents WHERE dropped IS NULL;
                SELECT id, owner FROM kept JOIN read_csv($path) USING (site)"""
    assert rows(plain, script, {"path": str(tmp_path / "owners.csv")}) == [("en", "Ada")]


def test_a_pivot_reads_the_tables(plain):
    assert rows(plain, "PIVOT (SELECT lang FROM documents) ON lang USING count(*)") == [(2, 1, 1)]


def test_columns_of_one_name_are_all_kept(plain):
    assert plain.sql("SELECT 1 AS a, 2 AS a").to_pylist() == [{"a": 1, "a_1": 2}]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELEC 1", 'syntax error at or near "SELEC"'),
        ("SELECT titel FROM documents", '(?s)"titel" not found.*"title"'),
        ("FROM query", 'no table "query". The tables are fetches, pages, documents'),
        ("SELECT if(i < 900000, '1', 'x')::INT FROM range(1000000) t(i)", "Could not convert string 'x'"),
        ("SELECT ?", "parameter"),
        (" -- nothing", "The query is empty"),
    ],
)
def test_a_faulty_query_is_explained(plain, query, message):
    with pytest.raises(WebfootError, match=message):
        plain.sql(query)


def test_nothing_is_downloaded(plain):
    site = Site({"/a.csv": "a\n1\n"})
    try:
        with pytest.raises(UsageError, match="neither installs nor loads"):
            plain.sql(f"INSTALL httpfs FROM '{site.url}'")
        with pytest.raises(WebfootError, match="local files only"):
            plain.sql(f"FROM read_csv('{site.url}/a.csv')")
        with pytest.raises(WebfootError, match="locked"):
            plain.sql("SET autoinstall_known_extensions = true")
    finally:
        site.close()
    assert site.hits == []


def test_a_missing_project_is_named(tmp_path):
    with pytest.raises(WebfootError, match="is not a project"):
        Project(tmp_path / "typo").sql("SELECT 1")


def test_the_command_lists_tables_reads_a_script_and_writes_parquet(plain, cli, tmp_path):
    assert [json.loads(line)["name"] for line in cli("sql", "-p", plain.path).stdout.splitlines()] == list(TABLES)
    query = "SELECT doc, date, kinds FROM documents ORDER BY doc"
    assert cli("sql", "-p", plain.path, "-", "-o", "out.parquet", input=f"\ufeff{query};\r\n").stderr.startswith(
        "Wrote 4 rows"
    )
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == plain.sql(query).to_pylist()


def test_a_value_that_python_cannot_hold_is_explained(plain, cli):
    assert "::VARCHAR" in cli("sql", "-p", plain.path, "SELECT 'infinity'::DATE", status=1).stderr


def test_the_command_streams_a_result_that_no_memory_could_hold(plain):
    command = [sys.executable, "-m", "webfoot", "sql", "-p", plain.path, "FROM range(10_000_000_000_000) t(n)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        first = process.stdout.readline()
        process.stdout.close()
        assert (json.loads(first), process.stderr.read()) == ({"n": 0}, b"")
