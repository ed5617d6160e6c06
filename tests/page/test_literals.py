import json

import pytest
from hypothesis import given, strategies as st

from webfoot.page.literals import read_literal

DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.lists(DATA, max_size=3))
def test_json_is_read_as_json(data):
    code = json.dumps(data)
    assert read_literal(code + "; more()", 0) == (data, len(code))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("{done: function (a, b) { return {c: [a]}; }, price: 40.00}", {"done": None, "price": "40.00"}),
        ("{a: b ? 1 : 2, ...rest, short, 3: 'x' + y, c: `d`}", {"a": None, "3": None, "c": "d"}),
        ("{url: 'http://a/*b', // a } here\n say: 'a \"b\"'}", {"url": "http://a/*b", "say": 'a "b"'}),
        ("[undefined, `${a}`, '}']", [None, None, "}"]),
    ],
)
def test_the_data_beside_code_is_kept(code, expected):
    assert read_literal(code, 0)[0] == expected


def test_a_literal_that_is_never_closed_is_refused():
    with pytest.raises(ValueError, match="never closed"):
        read_literal("{a: [1, 2", 0)
