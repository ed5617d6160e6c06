import unicodedata
from itertools import pairwise

import pytest

from webfoot.lang.grammar import load_grammar
from webfoot.lang.languages import Languages
from webfoot.lang.tokeniser import Tokeniser


def tokens(lang, text):
    tokeniser = Tokeniser(load_grammar(lang))
    return "|".join(token for chunk in tokeniser.prepared(text).split() for token in tokeniser.split(chunk))


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("fr", "L'eau qu’il boit jusqu'à aujourd'hui", "L'|eau|qu’|il|boit|jusqu'|à|aujourd'hui"),
        ("fr", "L’ÉNERGIE D'ABORD", "L’|ÉNERGIE|D'|ABORD"),
        ("fr", "A-t-il un rendez-vous ? Donne-le-moi.", "A|-t-il|un|rendez-vous|?|Donne|-le|-moi|."),
        ("fr", "c'est-à-dire l'arc-en-ciel", "c'est-à-dire|l'|arc-en-ciel"),
        ("fr", "M. J.-P. Dupont, cf. p. 3.", "M.|J.-P.|Dupont|,|cf.|p.|3|."),
        ("fr", "1 250\xa0000,50 € en 2019 300 fois", "1 250\xa0000,50|€|en|2019|300|fois"),
        ("fr", "(voir https://x.org/a_b?c=1&d=2), jo.do@x.fr.", "(|voir|https://x.org/a_b?c=1&d=2|)|,|jo.do@x.fr|."),
        ("fr", "éo\xadlien\u200bne", "éo\xadlien|ne"),
        ("en", "I can't, she’s Bob's; you cannot", "I|ca|n't|,|she|’s|Bob|'s|;|you|can|not"),
        ("en", "long-term anti-corruption e-mail", "long|-|term|anti-corruption|e-mail"),
        ("en", "The U.S. R&D costs $1,200.50...", "The|U.S.|R&D|costs|$|1,200.50|..."),
        ("en", "over 5 100 times", "over|5|100|times"),
        ("en", "Nice 👍🏽👨‍👩‍👧 :-)", "Nice|👍🏽|👨‍👩‍👧|:-)"),
        ("de", "am 3. Mai, z.B. im EU-Rat", "am|3.|Mai|,|z.B.|im|EU-Rat"),
        ("it", "dell'acqua, un po' di quest'anno", "dell'|acqua|,|un|po'|di|quest'|anno"),
        ("nl", "'t zijn auto's", "'t|zijn|auto's"),
        ("es", "¿Vive en EE.UU.?", "¿|Vive|en|EE.UU.|?"),
        ("da", "f.eks. 5 mio. kr.", "f.eks.|5|mio.|kr."),
    ],
)
def test_text_is_cut_as_in_the_treebanks(lang, text, expected):
    assert tokens(lang, text) == expected


def test_decomposed_accents_are_cut_like_composed_ones():
    text = "L'été, c'est-à-dire en déc. ou cette fois-là, É. Zola"
    assert unicodedata.normalize("NFC", tokens("fr", unicodedata.normalize("NFD", text))) == tokens("fr", text)


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("fr", ["M. Dupont arrive.", "Il pleut, etc. et il part !", "Pourquoi ?"]),
        ("fr", ["Il dit : « Viens. »", "« Non ! » répond-elle."]),
        ("fr", ["Voir « Pourquoi ? ».", "« Viens ! », dit-il.", "Il part (voir « Quand ? »)."]),
        ("fr", ["2. Méthode et résultats"]),
        ("en", ['He said "Go."', '"Why?" she asked.', "Dr. J. Smith paid 3.50 in the U.S. market."]),
        ("en", ["Pens, ink, etc.", "They cost little (really!).", "Yes."]),
        ("de", ["Er kam am 3. Mai.", "»Gut.«", "Dann ging er."]),
    ],
)
def test_sentences_end_at_final_punctuation_only(lang, expected):
    text = " ".join(expected)
    analysis = Languages().analyser(lang).analyse([text])
    assert [text[analysis.start[a] : analysis.end[b - 1]] for a, b in pairwise(analysis.sentences)] == expected


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\n\n", "\u2028"])
def test_a_line_break_ends_a_sentence(line_break):
    assert Languages().analyser("en").analyse([f"wind{line_break}turbines"]).sentences.tolist() == [0, 1, 2]


def test_the_raised_point_of_catalan_stays_in_its_word():
    assert Languages().analyser("ca").tokeniser.split("instal·lació") == ["instal·lació"]
