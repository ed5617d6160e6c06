"""`report.html`: one self-contained file about a project, or about several side by side."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from webfoot import __version__
from webfoot.arguments import File
from webfoot.errors import UsageError
from webfoot.files import replacing
from webfoot.outputs import publishing
from webfoot.project.folder import Folder
from webfoot.project.report.findings import findings
from webfoot.project.statistics import side_by_side
from webfoot.selection import Selection

__all__ = ["report"]


def report(project: Folder, others: Iterable[File], output: File | None, word_list: File, selection: Selection) -> Path:
    """Write the report, unless the file already shows the same findings, and return its path."""
    if output == "-" or output == Path("-"):
        raise UsageError("A report is a file. Name one, such as report.html.")
    folders = {project.path: project}
    for other in others:
        folder = project.beside(other)
        folders.setdefault(folder.path, folder)
    corpora = side_by_side(list(folders.values()), word_list, selection)
    found = [findings(folder, figures, selection) for folder, figures in zip(folders.values(), corpora, strict=True)]
    fingerprint = hashlib.sha256(repr((__version__, selection, found)).encode()).hexdigest()
    path = project.report if output is None else Path(output)
    if not _shows(path, fingerprint):
        from webfoot.project.report.page import render

        with (replacing if output is None else publishing)(path) as partial:
            partial.write_bytes(render(found, selection, fingerprint).encode())
    return path


def _shows(path: Path, fingerprint: str) -> bool:
    """The fingerprint is on the last line, so a file that was cut short has none."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2 * len(fingerprint)))
        return fingerprint.encode() in file.read()
