"""Checked access to the data of a rules file, so that a wrong edit is named with its place."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from webfoot.errors import WebfootError


class FilePart:
    """A piece of the data that knows its place in the file."""

    def __init__(self, data: Any, place: str) -> None:
        self.data, self.place = data, place

    def __getitem__(self, key: str) -> "FilePart":
        return FilePart(self._mapping().get(key), f"{self.place}.{key}")

    def error(self, problem: str) -> WebfootError:
        return WebfootError(f"{self.place}: {problem}.")

    def items(self, allowed: Collection[str] | None = None) -> list[tuple[str, "FilePart"]]:
        pairs = [(FilePart(key, self.place).text(allowed), data) for key, data in self._mapping().items()]
        return [(key, FilePart(data, f"{self.place}.{key}")) for key, data in pairs]

    def only(self, *keys: str) -> "FilePart":
        self.items(keys)
        return self

    def each(self) -> list["FilePart"]:
        """The items of a list. A single item needs no brackets."""
        if not isinstance(self.data, list):
            return [] if self.data is None else [self]
        return [FilePart(item, f"{self.place}.{number}") for number, item in enumerate(self.data, 1)]

    def text(self, allowed: Collection[str] | None = None) -> str:
        if not isinstance(self.data, str | int) or self.data is False:
            raise self.error("expected text. Put it in quotes")
        text = "yes" if self.data is True else str(self.data)
        if allowed is not None and text not in allowed:
            choices = allowed if len(allowed) < 10 else get_close_matches(text, allowed, cutoff=0)
            raise self.error(f'"{text}" is unknown here. Did you mean {" or ".join(choices)}')
        return text

    def optional(self, default: str = "", allowed: Collection[str] | None = None) -> str:
        return default if self.data is None else self.text(allowed)

    def texts(self, allowed: Collection[str] | None = None) -> list[str]:
        return [item.text(allowed) for item in self.each()]

    def number(self, default: float, least: float, most: float) -> float:
        if self.data is not None and (type(self.data) not in (int, float) or not least <= self.data <= most):
            raise self.error(f"expected a number from {least} to {most}")
        return default if self.data is None else float(self.data)

    def count(self, default: int) -> int:
        return int(self.number(default, 0, 10**9))

    def flag(self) -> bool:
        if not isinstance(self.data, bool | None):
            raise self.error("expected true or false")
        return bool(self.data)

    def _mapping(self) -> dict[Any, Any]:
        if not isinstance(self.data, dict | None):
            raise self.error("expected a mapping of `key: value`")
        return self.data or {}
