"""Keeping a job's output apart from its inputs."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from webfoot.errors import UsageError
from webfoot.outputs import disown, ignored_in, refuse_address, set_apart
from webfoot.project.folder import Folder, is_project
from webfoot.project.origins import Origins
from webfoot.sources.kinds import TABLE, kind_by_name


def announce_output(output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Call it before a job that reads the files, folders and projects of `inputs`, and writes `output`.

    If the output is one of the inputs, that file will be kept as `NAME.bak`. If it lies in one of the folders, or in a
    source folder of one of the projects, it is not read. Once written it is listed in a `.webfootignore` file beside
    it, so that no later job reads it either. A file that a project needs, such as its `terms.json`, is refused.
    """
    refuse_address(output)
    output = Path(os.path.realpath(output))
    for folder in filter(is_project, output.parents[:2]):
        if Folder(folder).depends_on(output):
            raise UsageError(f"{output} is one of the files in which the project {folder} is kept. Write to another.")
    kind = kind_by_name(output.name)
    for path in _with_sources(inputs) if kind else map(_path, inputs):
        with suppress(OSError, ValueError):  # It may be any text, such as a query.
            if path.is_file() and path.samefile(output):
                disown(output)
            elif kind not in (None, TABLE) and path.is_dir() and output.is_relative_to(path.resolve()):
                if output.name not in ignored_in(output.parent):
                    disown(output)
                set_apart(output)


def _path(given: str | os.PathLike[str]) -> Path:
    return Path("/dev/stdin" if given == "-" else given)


def _with_sources(inputs: Iterable[str | os.PathLike[str]]) -> Iterator[Path]:
    """The inputs, with a project's source files and folders in its place."""
    for path in map(_path, inputs):
        yield from Origins(Folder(path)).named() if is_project(path) else [path]
