import pytest

import webfoot


@pytest.mark.parametrize(
    ("lang", "text", "form", "lemma"),
    [
        ("en", "Check the dns before you go on.", "dns", "dns"),
        ("en", "The ntfs is mounted at once.", "ntfs", "ntfs"),
        ("en", "The myths are old.", "myths", "myth"),
        ("sv", "Nyckeln skapas med gpg och sparas.", "gpg", "gpg"),
        (
            "de",
            "Die Sicherheitsaktualisierungen kommen bald.",
            "Sicherheitsaktualisierungen",
            "Sicherheitsaktualisierung",
        ),
    ],
)
def test_no_ending_makes_a_lemma_up(lang, text, form, lemma):
    (tagged,) = webfoot.tag([text], lang=lang)
    assert {token.form: token.lemma for token in tagged.tokens}[form] == lemma
