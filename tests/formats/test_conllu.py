import pytest

import webfoot
from webfoot.errors import WebfootError
from webfoot.formats.conllu import parse_treebank, read_treebank

EXPECTED = """\
# newdoc id = my page
# sent_id = my_page-1
# text = L’eau du puits gèle.
1 L’ le DET SpaceAfter=No
2 eau eau NOUN Phrase=2-5|PhraseHead=2
3-4 du _ _ _
3 de de ADP _
4 le le DET _
5 puits puits NOUN _
6 gèle geler VERB SpaceAfter=No
7 . . PUNCT _

# sent_id = my_page-2
# text = Il boit un café
1 Il lui PRON _
2 boit boire VERB _
3 un un DET _
4 café café NOUN Phrase=4-4|PhraseHead=4

"""


def written(texts, ids):
    return list(webfoot.conllu([{"id": id, "text": text} for id, text in zip(ids, texts, strict=True)], lang="fr"))


def ten_columns(text):
    lines = (line.split(" ") if line[:1].isdigit() else [line] for line in text.split("\n"))
    return "\n".join("\t".join(cells[:4] + ["_"] * 5 * (len(cells) > 1) + cells[4:]) for cells in lines)


def test_contractions_are_ranges_and_phrases_are_noted():
    assert written(["L’eau du puits  gèle. Il boit un cafe\u0301"], ["my\npage"]) == [ten_columns(EXPECTED)]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", " \n")]
)
def test_a_treebank_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "bank.conllu"
    path.write_bytes(ten_columns(EXPECTED).rstrip().replace("\n", line_end).encode(encoding))
    first, second = read_treebank(path)
    assert (first.text, second.text) == ("L’eau du puits gèle.", "Il boit un café")
    assert [token.form for token in first.tokens] == ["L’", "eau", "du", "puits", "gèle", "."]
    assert [(word.lemma, word.tag) for word in first.tokens[2].words] == [("de", "ADP"), ("le", "DET")]


def test_the_text_is_rebuilt_where_it_is_missing_and_empty_nodes_are_skipped():
    (sentence,) = parse_treebank(ten_columns("1 Hej _ INTJ SpaceAfter=No\n1.1 x _ _ _\n2 ! _ PUNCT _"), "bank")
    assert (sentence.text, [token.words[0].lemma for token in sentence.tokens]) == ("Hej!", ["", ""])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# text = a\n1 a a DET", "bank, line 2: this is not CoNLL-U"),
        ("1\tdog\tdog\tNN", 'bank, line 1: "NN" is not a Universal tag'),
        ("1-2\tdu\t_\t_", 'the words of the range "du" are missing'),
        ("# only a comment\n", "bank holds no sentence"),
    ],
)
def test_a_faulty_treebank_is_named_with_its_line(text, message):
    with pytest.raises(WebfootError, match=message):
        parse_treebank(text, "bank")


def test_sentence_by_sentence_gives_the_same_file():
    texts = ["Le vent souffle. La mer monte.", "Les pales tournent."]
    sentences = list(webfoot.conllu(texts, lang="fr", by_sentence=True))
    assert len(sentences) == 3
    assert "".join(sentences) == "".join(webfoot.conllu(texts, lang="fr"))
