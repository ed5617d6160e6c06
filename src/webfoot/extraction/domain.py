"""What is known about a subject before any page is labelled: extra delimiters, and a semantic lexicon."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import regex

from webfoot.errors import WebfootError
from webfoot.extraction.patterns import check_size
from webfoot.extraction.yaml_files import read_yaml

LEVELS = ("1", "2", "3", "4", "3p", "4p")
_SHIPPED = Path(__file__).with_name("domains")
_TAG = regex.compile(r"</?([a-z][a-z0-9-]*)>", regex.I)
_CLASS = regex.compile(r"(?<!\\[pPN]?)\{([^\W\d]\w*)\}")


@dataclass(frozen=True, slots=True)
class Delimiter:
    """A cue before which ("start") or after which ("end") the text may break."""

    level: str
    """One of `LEVELS`. Those with a p hold in plain and preformatted text, 3 and 4 in other HTML, 1 and 2 in both."""
    edge: Literal["start", "end"]
    cue: str
    """A tag such as `<tr>`, or a regular expression in which `^` and `$` match at each line."""

    @property
    def tag(self) -> str | None:
        return match[1].lower() if (match := _TAG.fullmatch(self.cue)) else None


@dataclass(frozen=True, slots=True)
class WordClass:
    words: tuple[str, ...]
    parent: str | None = None


@dataclass(frozen=True, eq=False)
class Domain:
    """`Domain()` knows nothing, and is the default."""

    delimiters: tuple[Delimiter, ...] = ()
    lexicon: Mapping[str, WordClass] = field(default_factory=dict)

    def classes(self, word: str) -> tuple[str, ...]:
        """A word's semantic classes, each before its ancestors, whatever the word's case.

        >>> load_domain("weather").classes("MONDAY"), Domain().classes("MONDAY")
        (('Weekday', 'Day', 'Time'), ())
        """
        return self._classes.get(word.lower(), ())

    def pattern(self, cue: str) -> regex.Pattern[str]:
        """Compile a delimiter's expression, in which `{Class}` stands for any word of that class."""

        def words(match: regex.Match[str]) -> str:
            if not (members := [regex.escape(word) for word, names in self._classes.items() if match[1] in names]):
                raise ValueError(f"the lexicon has no words of the class {match[1]}")
            return rf"\b(?i:{'|'.join(members)})\b"

        return regex.compile(_CLASS.sub(words, cue), regex.MULTILINE)

    def to_data(self) -> dict[str, Any]:
        """The content of a domain file."""
        delimiters = [{"level": one.level, one.edge: one.cue} for one in self.delimiters]
        lexicon = {
            name: ({"parent": one.parent} if one.parent else {}) | {"words": " ".join(one.words)}
            for name, one in self.lexicon.items()
        }
        return {key: part for key, part in (("delimiters", delimiters), ("lexicon", lexicon)) if part}

    @classmethod
    def from_data(cls, data: Any, place: str) -> "Domain":
        """Check and read the content of a domain file. `place` names it in messages."""
        data = _mapping(data or {}, place, "delimiters", "lexicon")
        entries, classes = data.get("delimiters") or [], data.get("lexicon") or {}
        if not isinstance(entries, list) or not isinstance(classes, dict):
            raise WebfootError(f"{place}: `delimiters` must be a list, and `lexicon` a mapping of class names.")
        lexicon = {str(name): _word_class(entry, f"{place}, class {name}") for name, entry in classes.items()}
        _check_hierarchy(lexicon, place)
        words = cls((), lexicon)
        return cls(tuple(_delimiter(e, words, f"{place}, delimiter {n}") for n, e in enumerate(entries, 1)), lexicon)

    @cached_property
    def _classes(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, word_class in self.lexicon.items():
            lineage = _lineage(name, self.lexicon)
            for word in word_class.words:
                found[word] = tuple(dict.fromkeys((*found.get(word, ()), *lineage)))
        return found


NO_DOMAIN = Domain()


def load_domain(source: Domain | str | os.PathLike[str] | None) -> Domain:
    """Read a domain file, or the shipped domain of that name. None gives the empty domain."""
    if source is None or isinstance(source, Domain):
        return source or NO_DOMAIN
    shipped = {path.stem: path for path in _SHIPPED.glob("*.yaml")}
    path = Path(source) if Path(source).is_file() else shipped.get(str(source))
    if path is None:
        raise WebfootError(f"{source} is neither a domain file nor a shipped domain ({', '.join(sorted(shipped))}).")
    return Domain.from_data(read_yaml(path, typed=False), str(source))


def _mapping(data: Any, place: str, *keys: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise WebfootError(f"{place}: expected a mapping with the keys {', '.join(keys)}.")
    if unknown := [key for key in data if key not in keys]:
        raise WebfootError(f'{place}: "{unknown[0]}" is unknown. The keys are {", ".join(keys)}.')
    return data


def _word_class(entry: Any, place: str) -> WordClass:
    entry = _mapping(entry if isinstance(entry, dict) else {"words": entry}, place, "parent", "words")
    words = entry.get("words") or []
    words = words if isinstance(words, list) else str(words).replace(",", " ").split()
    if wrong := [word for word in words if not isinstance(word, str) or not regex.fullmatch(r"\w+", word)]:
        raise WebfootError(f'{place}: "{wrong[0]}" is not a single word. List its words one by one.')
    return WordClass(tuple(word.lower() for word in words), str(entry.get("parent") or "") or None)


def _lineage(name: str, lexicon: Mapping[str, WordClass]) -> list[str]:
    """A class and its ancestors, up to the first that comes again."""
    names = {name: None}
    while (parent := lexicon[name].parent) and parent not in names:
        names[name := parent] = None
    return list(names)


def _check_hierarchy(lexicon: Mapping[str, WordClass], place: str) -> None:
    for name, one in lexicon.items():
        if one.parent and one.parent not in lexicon:
            raise WebfootError(f"{place}, class {name}: its parent {one.parent} is not in the lexicon. Add it.")
    for name in lexicon:
        if looped := lexicon[_lineage(name, lexicon)[-1]].parent:
            raise WebfootError(f"{place}, class {looped}: it is its own ancestor. Remove a `parent`.")


def _delimiter(entry: Any, words: Domain, place: str) -> Delimiter:
    entry = _mapping(entry, place, "level", "start", "end")
    edge: Literal["start", "end"] = "start" if "start" in entry else "end"
    level, cue = str(entry.get("level")), entry.get(edge)
    if level not in LEVELS or len(entry) != 2 or not cue or not isinstance(cue, str):
        raise WebfootError(f"{place}: give a `level` ({', '.join(LEVELS)}), and `start` or `end` as text in quotes.")
    try:
        check_size(cue)
    except ValueError as error:
        raise WebfootError(f"{place}: {error}.") from None
    try:
        words.pattern(cue)
    except (regex.error, ValueError, RecursionError) as error:
        raise WebfootError(f'{place}: "{cue}" is not a valid expression: {error}.') from None
    return Delimiter(level, edge, cue)
