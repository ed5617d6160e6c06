import pytest

from webfoot.lang.identify import identify


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Forecast for Sainte-Algue\n\nForecast for Brumeval", "en"),
        ("Di goment don tok say dem go build new road for di area, but pipo wey dey live dia no believe am.", "pcm"),
        ("See https://example.org/tides/north-pier.html 2024-03-01", "unknown"),
    ],
)
def test_a_rare_language_needs_a_clear_lead(text, lang):
    assert identify(text) == lang


@pytest.mark.parametrize(
    ("text", "langs"),
    [
        ("Jean Dupont, Marie Martin, Pierre Lefebvre, Sophie Moreau, Luc Girard", {"fr"}),
        ("Yann Le Goff, Erwan Guillou, Marie Dupont, Klaus Weber, Paolo Rossi, Tom Smith", {"de", "en", "fr"}),
        ("Degemer Istor Yezh Sevenadur Keleier Darempred", {"br"}),
        ("Головна Новини Послуги Вакансії Зв’язок Умови Використання", {"uk"}),
    ],
)
def test_names_bring_in_no_rare_language_but_its_own_titles_do(text, langs):
    assert identify(text) in langs


@pytest.mark.parametrize(("around", "lang"), [(12, "en"), (0, "fi")])
def test_a_few_lines_that_the_samples_hit_do_not_decide_for_a_long_text(around, lang):
    english = "The ferry leaves the north pier at seven, and comes back when the tide has turned. " * around
    finnish = "Lautta lähtee pohjoiselta laiturilta seitsemältä ja palaa, kun vuorovesi on kääntynyt. " * 2
    assert identify((english + finnish + english) * 4) == lang
