import logging
import re

import pytest
from hypothesis import given, settings, strategies as st

import webfoot
from webfoot.errors import UsageError
from webfoot.queries import index, matching

TEXTS = [
    "The old stone bridge crosses a wide river. Old bridges fall.",
    "A long, narrow wooden bridge leads to the Café Élysée, which isn’t open.",
]


def project_of(folder, texts, lang):
    project = webfoot.Project(folder)
    for number, text in enumerate(texts):
        (folder.parent / f"{number}.txt").write_text(text, "utf-8")
    project.corpus(sorted(folder.parent.glob("*.txt")), lang=lang, keep_duplicates=True)
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("cql") / "p", TEXTS, "en")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[tag="ADJ"] [lemma="bridge"]', ["Old bridges", "wooden bridge"]),
        ('[tag="ADJ"]+ [lemma="bridge"];', ["Old bridges", "narrow wooden bridge"]),
        ('[tag="ADJ"]{2} [pos="N.*"]', ["narrow wooden bridge"]),
        ('"old"', ["old"]),
        ('"old" %c', ["old", "Old"]),
        ("[lc='old']", ["old", "Old"]),
        ('[word="cafe"%cd] [word="\\w+"]', ["Café Élysée"]),
        ('[word="n\'t"]', ["n’t"]),
        ('[word=="."]', [".", ".", "."]),
        ('[lemma="bridge" & word!="bridge"]', ["bridges"]),
        ('[!(tag="DET" | tag="PUNCT") & word="w.*e.?"]', ["wide", "wooden"]),
        ('"stone" []{0,9} [tag="NOUN"]', ["stone bridge"]),
        ('("wide" | "narrow" "wooden") [tag="NOUN"]', ["wide river", "narrow wooden bridge"]),
        ('"river" []* "fall"', ["river. Old bridges fall"]),
        ('"river" []* "fall" within s', []),
        ('"river" []* "fall" within <s/>', []),
        ('"fall" [] []', []),
        ('<s> [tag="DET"]', ["The", "A"]),
        ('"fall|wide" [] </s>', ["fall."]),
    ],
)
def test_a_query_gives_its_matches(project, query, expected):
    assert [line.match for line in project.concordance(query)] == expected


@pytest.mark.parametrize(
    ("query", "culprit", "message"),
    [
        ('[lema="go"]', "lema", "Expected an attribute"),
        ('[tag="NN"]', '"NN"', "Universal"),
        ("[lemma=go]", "go", "in quotes"),
        ('[word="go]', '"go', "never closed"),
        ('[word="(?=a)b"]', '"(?=', "looks back or ahead"),
        ('[word="a)(b"]', '"a)', "regular expression is wrong"),
        ('"a"%x', "%x", "flags"),
        ('1:[] "a"', "1:", "Labels"),
        ('(meet "a" "b" -2 2)', "meet", "not supported"),
        ('"a" within <doc genre="x"/>', "<doc", "--where"),
        ('"a" <p> "b"', "<p>", "structures"),
        ('old [tag="NOUN"]', "old", "Expected a token"),
        ('"a" []{1,500}', "{1,500}", "limited to 100"),
        ('"a"{3,2}', "{3,2}", "upper bound"),
        ('"a")', ")", "closes nothing"),
        ("(" * 30 + '"a"' + ")" * 30, "(", "nests deeper"),
    ],
)
def test_unsupported_syntax_is_pointed_at_before_any_input_is_read(query, culprit, message):
    with pytest.raises(UsageError, match=message) as raised:
        webfoot.concordance(map(pytest.fail, "read"), query)
    *_, line, caret = str(raised.value).splitlines()
    assert line[caret.index("^") :].startswith(culprit)


def test_a_value_that_no_token_has_is_named(project, caplog):
    with caplog.at_level(logging.WARNING):
        assert project.concordance('[word="stone bridge"] []').total == 0
    assert "may part two tokens" in caplog.text


def test_a_costly_pattern_is_refused(project, monkeypatch):
    with pytest.raises(UsageError, match="limit of 400 tokens"):
        project.concordance("(([]{100}){100}){100}")
    monkeypatch.setattr(matching, "_STEPS", 0)
    monkeypatch.setattr(matching, "_STEPS_PER_TOKEN", 2)
    with pytest.raises(UsageError, match="take too long"):
        project.concordance("[]+")


LETTERS = ["abcabbacbbbca", "ccabababcaacb", "b", "aacbcbbaabccc"]
ITEMS = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map("".join),
        st.tuples(inner, inner).map(lambda both: "({}|{})".format(*both)),
        st.tuples(inner, st.sampled_from(["?", "*", "+", "{2}", "{1,3}", "{2,}"])).map(
            lambda one: "({}){}".format(*one)
        ),
    ),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("letters") / "p", map(" ".join, LETTERS), "en")


@settings(max_examples=150)
@given(ITEMS, st.sampled_from([5, 1 << 21]))
def test_matches_are_those_of_a_regular_expression_tried_at_every_place(letters, expression, block):
    expected = []
    for text in LETTERS:
        reached = 0
        for start in range(len(text)):
            end = max(
                (end for end in range(start + 1, len(text) + 1) if re.fullmatch(expression, text[start:end])), default=0
            )
            expected += [(2 * start, text[start:end])] * (end > reached)
            reached = max(reached, end)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "BLOCK", block)
        patch.setattr(matching, "_ANCHORS_AT_ONCE", block)
        found = letters.concordance(re.sub("[abc]", r'"\g<0>"', expression))
    assert [(line.start, line.match.replace(" ", "")) for line in found] == expected
