import io
import json

import pytest

from webfoot.sources import Skips
from webfoot.sources.rows import read_rows


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time, so that characters and line ends are cut in two."""

    def readinto(self, buffer):
        return super().readinto(memoryview(buffer)[:3])


def rows(data, stream=io.BytesIO):
    return [(one.id, one.content) for one in read_rows(io.BufferedReader(stream(data)), "f", Skips(), None)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
def test_lines_keep_their_numbers_however_the_file_was_saved(end, encoding, stream):
    lines = [json.dumps({"text": "été" * size}, ensure_ascii=False) if size else "" for size in (1, 2, 0, 3, 4)]
    expected = [("f:1", "été"), ("f:2", "été" * 2), ("f:4", "été" * 3), ("f:5", "été" * 4)]
    assert rows(end.join(lines).encode(encoding), stream) == expected


def test_rows_that_are_not_quite_json_are_read():
    data = b'{"text": "a\tb", "score": NaN}\n{"text": "caf\\udce9"}\n{"text": "l\'\xe9t\xe9 est l\xe0"}\n'
    assert [text for _, text in rows(data)] == ["a\tb", "caf\ufffd", "l'été est là"]
