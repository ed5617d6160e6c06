import numpy as np
from hypothesis import given, strategies as st

from webfoot.corpus.blocks.tree import block_tree

trees = st.recursive(st.none(), lambda children: st.lists(children, min_size=1, max_size=3), max_leaves=20)


def spans(tree, first=0):
    """The blocks of each element, in document order. None is a block, and a list an element."""
    if tree is None:
        return [], first + 1
    inner, last = [], first
    for child in tree:
        found, last = spans(child, last)
        inner += found
    return [(first, last), *inner], last


@given(st.lists(trees, min_size=1, max_size=3))
def test_a_units_parent_is_the_smallest_larger_one_that_holds_it(pages):
    elements, edges = [], [0]
    for tree in pages:
        inner, size = spans([tree], edges[-1])
        elements, edges = elements + inner, [*edges, size]
    found, units = block_tree(*np.array(elements).T, np.array(edges))
    ranges = list(zip(found.first.tolist(), found.last.tolist(), strict=True))
    assert [ranges[unit] for unit in units] == elements
    for (first, last), parent, depth in zip(ranges, found.parent, found.depth, strict=True):
        holders = [(a, b) for a, b in ranges if a <= first and last <= b and b - a > last - first]
        assert ranges[parent] == min(holders, key=lambda span: span[1] - span[0], default=(first, last))
        assert depth == len(holders)
    assert found.inherited(np.ones(len(ranges))).tolist() == (found.depth[:size] + 1).tolist()
