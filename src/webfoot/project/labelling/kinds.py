"""What a set of labels keeps beside its pages, in `labels/NAME.kind.json`."""

import re
from pathlib import Path

import msgspec

from webfoot.errors import UsageError, WebfootError
from webfoot.files import replacing


class RecordKind(msgspec.Struct):
    format: int = 1
    slots: list[str] = []
    """In the user's order, with those that have no label yet."""
    skipped: list[int] = []
    own_rules: bool = True
    """Whether the rule set of this name follows from the labels. One that was there first is never replaced."""
    corrects: bool = False
    """Whether the labels correct the project's scrape, and so are no kind of record of their own."""
    columns: dict[str, str] = {}
    """In a collection, the slot that each scraped column has been renamed to."""


def read_kind(path: Path) -> RecordKind:
    try:
        return msgspec.json.decode(path.read_bytes(), type=RecordKind)
    except FileNotFoundError:
        return RecordKind()
    except msgspec.DecodeError as error:
        raise WebfootError(f"{path} is damaged ({error}). Delete it: the labels are in other files.") from None


def write_kind(path: Path, kind: RecordKind) -> None:
    with replacing(path) as partial:
        partial.write_bytes(msgspec.json.encode(kind))


def is_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w-]{0,59}", name))


def check_name(name: str) -> None:
    if not is_name(name):
        raise UsageError(f'"{name}" cannot name a kind of record. Use up to 60 letters, digits and hyphens.')


def check_slot(name: str) -> None:
    if not name or name != name.strip() or len(name) > 60 or not name.isprintable():
        raise UsageError("A slot's name has from 1 to 60 printable characters, with no space at either end.")
