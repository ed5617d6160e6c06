"""simplemma's dictionaries. No other module uses simplemma, and tests/lang/test_general.py holds it to this use."""

from collections.abc import Mapping


def lemma_dictionary(lang: str) -> Mapping[str, str]:
    """The lemma of each form that simplemma lists; empty for a language that it lacks."""
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(lang)
    except ValueError:
        return {}
