"""The domain-independent delimiters: Figure 3 of Soderland's paper, and the elements that HTML has gained since."""

from typing import Literal

from webfoot.extraction.domain import Delimiter

SEGMENT_WORDS = 20
"""A stretch of text with fewer words is not cut into segments: its delimiters only separate fields."""

DOUBLE_BREAK = "double-br"
"""The tag name that stands for `<br>` twice in a row."""


def _tags(level: str, edge: Literal["start", "end"], names: str) -> list[Delimiter]:
    return [Delimiter(level, edge, f"<{name}>") for name in names.split()]


FIGURE_3 = (
    *_tags("1", "start", "html table ul pre"),
    *_tags("1", "end", "html table ul pre"),
    *_tags("2", "start", "tr"),
    *_tags("2", "end", "tr"),
    *_tags("3", "start", f"p li hr {DOUBLE_BREAK}"),
    *_tags("3", "end", "p li td"),
    *_tags("4", "start", "option h1 h2 h3 h4 h5 h6"),
    *_tags("4", "end", "br h1 h2 h3 h4 h5 h6 title th"),
    Delimiter("4", "end", r"\.(?=\s)"),
    Delimiter("3p", "start", r"^[ \t]*+\p{L}++(?: \p{L}++){0,4}:(?!\S)"),  # Words and a colon.
    Delimiter("3p", "start", r"^.*?[^\s.](?:\t| [ \t])[ \t]*+\S"),  # Columns. Two spaces after a full stop are none.
    Delimiter("3p", "end", r"(?<!\w-)\n[^\S\n]*+\n"),  # A blank line, unless a hyphen carries the text on.
    Delimiter("3p", "end", r"^.{1,39}+$"),
    Delimiter("4p", "end", r"\.(?=\s)"),
    Delimiter("4p", "end", r"(?<=\S)(?:\t| [ \t])[ \t]*+(?=\S)"),
)

_CONTAINERS = "div section article aside header footer main nav figure form li"

LATER_HTML = (
    *_tags("1", "start", "ol dl"),
    *_tags("1", "end", "ol dl"),
    *_tags("2", "start", _CONTAINERS),
    *_tags("2", "end", _CONTAINERS),
    *_tags("3", "start", "dt"),
    Delimiter("4", "end", r"\n\n"),  # The edge of any other block.
)
