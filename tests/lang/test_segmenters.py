import pytest

import webfoot
from webfoot.lang.languages import Languages


@pytest.mark.parametrize(
    ("lang", "text", "phrase"),
    [
        ("zh", "软件包管理器很重要。我们使用  apt 命令。", "软件包管理器"),
        ("ja", "仮想マシンを設定します。次に、apt　を実行する。", "仮想マシン"),
    ],
)
def test_an_extra_gives_words_sentences_and_phrases(lang, text, phrase):
    if lang not in Languages():
        pytest.skip(f"The extra {lang} is not installed.")
    (tagged,) = webfoot.tag([text * 1000], lang=lang)
    assert all(tagged.text[token.start : token.end] == token.form for token in tagged.tokens)
    assert len(tagged.sentences) == 2000 and phrase in {one.text for one in tagged.phrases}


def test_without_a_model_each_character_of_an_unspaced_script_is_a_word():
    analysis = Languages(extras=()).analyser("th").analyse(["ดีมาก OK"])
    assert [analysis.lemmas[lemma] for lemma in analysis.lemma] == ["ดี", "ม", "า", "ก", "ok"]


@pytest.mark.parametrize(
    ("lang", "text", "sentences", "whole"),
    [
        ("en", "It silted up.[1] Two sank.[2][3] Pilots wait.[note 4] It ended.² So it goes.", 5, "sank"),
        ("de", "Alle Bürger:innen kommen. Die Lehrer/-innen und Segler*innen auch.", 2, "Lehrer/-innen"),
        ("fr", "Les étudiant·e·s et les salarié.es votent. Des élu(e)s parlent.", 2, "salarié.es"),
    ],
)
def test_notes_hide_no_sentence_end_and_inclusive_spellings_stay_whole(lang, text, sentences, whole):
    analysis = Languages().analyser(lang).analyse([text])
    assert len(analysis.sentences) - 1 == sentences and whole in analysis.forms
    assert not {"innen", "e", "es", "·"} & set(analysis.forms)
