"""Reading ARC, the Internet Archive's format before WARC: a line of fields, then the response, for each capture."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from webfoot.web.warc.reading import MAX_HEADER_BYTES, Capture, Damage, from_http

_HEADER = re.compile(rb"([a-z]+:\S.*?) \S+ (\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)? .* (\d{1,12})\s*")


def arc_captures(file: IO[bytes], limit_of: Callable[[str], int]) -> Iterator[Capture | Damage]:
    """Like `reading.captures`, for an unpacked stream in version 1 or 2 of the format."""
    offset, lost = 0, False
    while line := file.readline(MAX_HEADER_BYTES):
        start, offset = offset, offset + len(line)
        if not (header := _HEADER.fullmatch(line)):
            if line.strip() and not lost:
                lost = True
                yield Damage(start, "a record's first line is malformed")
            continue
        url, lost, block = header[1].decode(errors="replace"), False, _Block(file, int(header[8]))
        found = None
        if url.startswith("http"):
            date = b"%b-%b-%bT%b:%b:%bZ" % (*header.group(2, 3, 4, 5, 6), header[7] or b"00")
            found = from_http(block.read, start, {"warc-target-uri": url, "warc-date": date.decode()}, limit_of)
        while block.read(1 << 20):
            pass
        offset += int(header[8])
        if block.left:
            yield Damage(start, "the record is cut short")
        elif found:
            yield found


class _Block:
    def __init__(self, file: IO[bytes], size: int) -> None:
        self._file, self.left = file, size

    def read(self, size: int) -> bytes:
        data = self._file.read(min(size, self.left))
        self.left -= len(data)
        return data
