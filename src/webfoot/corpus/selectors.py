"""Checks users' CSS selectors, and cuts the text of some elements out of a page's blocks."""

from bisect import bisect_right
from collections.abc import Iterable

import turbohtml
from msgspec.structs import replace

from webfoot.errors import UsageError
from webfoot.page import Block, Node, Run


def check_selector(selector: str) -> None:
    try:
        turbohtml.parse("").select(selector)
    except ValueError as error:
        raise UsageError(f'"{selector}" is not a CSS selector ({error}). Write one such as "div.comments".') from error


class Region:
    """The part of a page's text that lies in some nodes, given in document order."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for node in nodes:
            if node.end > node.start and (not self._ends or node.start >= self._ends[-1]):
                self._starts.append(node.start)
                self._ends.append(node.end)

    def touches(self, span: Block | Run) -> bool:
        index = bisect_right(self._ends, span.start)
        return index < len(self._starts) and self._starts[index] < span.end

    def cut_from(self, block: Block) -> Block:
        """The block with only the text outside the region, which may be none. It keeps its `start`."""
        if not self.touches(block):
            return block
        parts: list[str] = []
        runs: list[Run] = []
        gap, read, written = "", 0, block.start
        for run in block.runs:
            space = block.text[read : run.start - block.start]
            gap = gap + space if block.preformatted else max(gap, space, key=lambda one: ("\n" in one, len(one)))
            read = run.end - block.start
            if self.touches(run):
                if block.preformatted and block.text[read - 1].isdecimal() and ("\n" in space or not parts):
                    gap = gap.rstrip(" ")  # The padding of a line number.
            else:
                parts.append((gap if parts or block.preformatted else "") + block.text[run.start - block.start : read])
                gap, written = "", written + len(parts[-1])
                runs.append(Run(written - (run.end - run.start), written, run.node))
        return replace(block, text="".join(parts), runs=runs)
