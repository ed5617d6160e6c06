import io

import pytest

from webfoot.errors import WebfootError
from webfoot.formats.rows import write_rows
from webfoot.formats.trec import read_queries, write_run

QUERIES = {"1": "énergie, éolienne", "2": '"wind farm"'}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.jsonl", '{"id": 1, "text": "énergie, éolienne"}\r\n\r\n{"ID": "2", "Text": "\\"wind farm\\""}\r\n'),
        ("q.csv", 'My queries\r\nID;Query\r\n1;énergie, éolienne\r\n;\r\n2;"""wind farm"""\r\n'),
        ("q.csv", 'text\n"énergie, éolienne"\n"""wind farm"""'),
        ("q.txt", 'énergie, éolienne\r\n\r\n"wind farm"'),
        ("q.txt", 'id;text\n1;énergie, éolienne\n2;"""wind farm"""'),
        ("q.tsv", '1\ténergie, éolienne\n2\t"wind farm"\n'),
    ],
)
def test_queries_read_the_same_however_they_are_saved(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert read_queries(tmp_path / name) == QUERIES


def test_numbers_in_a_spreadsheet_are_read_as_typed(tmp_path):
    write_rows([{"id": 7.0, "text": 1984}], tmp_path / "q.xlsx")
    assert read_queries(tmp_path / "q.xlsx") == {"7": "1984"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.txt", "\n", "holds no queries"),
        ("q.jsonl", '{"id": 1, "text": "a"}\n{"id": 1, "text": "b"}', 'line 2: an earlier query also has the id "1"'),
        ("q.jsonl", '{"id": 1, "text": "a"}\n{"text": "b"}', 'line 2: the query has no "id"'),
        ("q.jsonl", '{"id": 1}', 'line 1: the query has no "text"'),
        ("q.jsonl", '{"id": 1,', "line 1 is not a JSON object"),
        ("q.csv", "1,wind\n2,sun", 'no column named "text"'),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(WebfootError, match=message):
        read_queries(tmp_path / name)


def test_a_run_has_six_fields_whatever_the_ids():
    write_run([("q 1", [("my page.html", 2.5), ("b", 1.0)]), ("2", [])], stream := io.BytesIO())
    assert stream.getvalue() == b"q%201 Q0 my%20page.html 1 2.5 webfoot\nq%201 Q0 b 2 1.0 webfoot\n"
