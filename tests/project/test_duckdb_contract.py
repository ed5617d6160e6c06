"""What `project/sql.py` assumes of DuckDB beyond its documented interface. Run these before raising its bound."""

import duckdb
import pytest

from webfoot.database import connect
from webfoot.project import sql


@pytest.mark.parametrize(
    ("query", "name"), [("FROM absent", "absent"), ('FROM "No Such"', "No Such"), ("FROM main.absent", "absent")]
)
def test_the_error_for_a_missing_table_names_it(query, name):
    with connect() as database, pytest.raises(duckdb.CatalogException) as raised:
        database.sql(query)
    assert sql._MISSING.match(str(raised.value))[1] == name


@pytest.mark.parametrize("query", ["INSTALL json", "FORCE INSTALL json", "LOAD json", "UPDATE EXTENSIONS"])
def test_every_statement_that_fetches_an_extension_is_recognised(query):
    with connect() as database:
        (statement,) = database.extract_statements(query)
    assert sql._fetches_extension(statement)


def test_the_error_for_a_missing_extension_says_install():
    with connect() as database, pytest.raises(duckdb.Error, match=r"\bINSTALL \w+"):
        database.sql("SELECT st_point(1, 2)")
