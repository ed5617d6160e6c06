"""A view's table as a file. The view's own address, with `format=`, gives all its rows under the same filters."""

import codecs
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import IO, Any, Literal
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from webfoot import write_rows

Format = Literal["csv", "xlsx"]


def download(name: str, format: Format, rows: Iterable[Any], columns: Sequence[str] | None = None) -> StreamingResponse:
    return attachment(f"{name}.{format}", partial(write_rows, rows, format=format, columns=columns))


def attachment(name: str, write: Callable[[IO[bytes]], object]) -> StreamingResponse:
    """The file is written whole first, so that an error is shown, and does not cut the download short."""
    file = tempfile.TemporaryFile()  # noqa: SIM115  # The response closes it.
    file.write(codecs.BOM_UTF8 if name.endswith(".csv") else b"")  # Without the mark, Excel garbles the accents.
    write(file)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"}
    return StreamingResponse(_chunks(file), media_type="application/octet-stream", headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 16):
            yield chunk
