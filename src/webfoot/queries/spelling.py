"""Runs of tokens as text. The index has every token's form and offset, so no document need be read."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import TAGS, Ints, ranges
from webfoot.lang.groups import as_lists
from webfoot.queries.index import OFFSET, TokenIndex
from webfoot.queries.matching import Spans


def starts_of(index: TokenIndex, tokens: Ints) -> Ints:
    """The offsets of tokens in their documents' texts."""
    starts: Ints = (index.offsets.take(tokens) & OFFSET).astype(np.int64)
    return starts


def ends_of(index: TokenIndex, tokens: Ints) -> Ints:
    ends: Ints = starts_of(index, tokens) + index.length.take(index.types.take(tokens))
    return ends


def spelled(index: TokenIndex, spans: Spans, column: str = "form", widest_gap: int = 1) -> pa.Array:
    """The text of each span, with spaces where the document has any, up to `widest_gap`. Lemmas and tags have one."""
    sizes = spans.end - spans.start
    tokens = ranges(spans.start, sizes)
    types = index.types.take(tokens)
    strings = pa.array(TAGS).take(index.tag[types]) if column == "tag" else index.strings(column).take(types)
    gaps = (tokens > np.repeat(spans.start, sizes)).astype(np.int64)
    if column in ("form", "lower"):
        gaps *= np.minimum(starts_of(index, tokens) - ends_of(index, tokens - 1), widest_gap)
    pieces = pc.binary_join_element_wise(pc.binary_repeat(" ", gaps), strings, "")
    return pc.binary_join(as_lists(pieces, sizes), "")
