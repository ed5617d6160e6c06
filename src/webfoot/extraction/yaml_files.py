"""Reading and writing the YAML files that people edit: rules and domains."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from webfoot.errors import WebfootError
from webfoot.files import read_text

MAX_BYTES = 8 << 20
MAX_DEPTH = 20


def read_yaml(path: Path, *, typed: bool = True) -> Any:
    """Read a file as plain data. Unless `typed`, every scalar is a string, so that the word `no` stays a word."""
    return parse_yaml(read_text(path, MAX_BYTES), str(path), typed=typed)


def parse_yaml(text: str, place: str, *, typed: bool = True) -> Any:
    """Parse YAML without aliases, repeated keys or deep nesting. `place` names it in messages."""
    try:
        _check(yaml.parse(text, yaml.CBaseLoader), place)
        return yaml.load(text, yaml.CSafeLoader if typed else yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise WebfootError(f"{place}{line}: this is not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise WebfootError(f"{place}: this is not valid YAML: {str(error).splitlines()[0]}.") from None


def format_yaml(data: Any) -> str:
    """Keys stay in their order, and the innermost collections take a line each."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _check(events: Iterator[Any], place: str) -> None:
    """Aliases can swell a small file without bound, and nesting overflows the parser's stack."""
    keys: list[set[str] | None] = [None]  # Of each open mapping; None for a list.
    counts = [0]  # How many items each open collection has so far.
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            del keys[-1], counts[-1]
            continue
        problem = ""
        if isinstance(event, yaml.ScalarEvent):
            if (seen := keys[-1]) is not None and counts[-1] % 2 == 0:
                problem = f'the key "{event.value}" is there twice. Keep one' if event.value in seen else ""
                seen.add(event.value)
            counts[-1] += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            counts[-1] += 1
            keys.append(set() if isinstance(event, yaml.MappingStartEvent) else None)
            counts.append(0)
            problem = f"the nesting is deeper than the limit of {MAX_DEPTH}" if len(keys) > MAX_DEPTH + 1 else ""
        elif isinstance(event, yaml.AliasEvent):
            problem = "aliases (*name) are not read. Write the value out, or put it in quotes"
        if problem:
            raise WebfootError(f"{place}, line {event.start_mark.line + 1}: {problem}.")
