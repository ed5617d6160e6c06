"""Learn the rules that make lemmas: the commonest for each ending, then the exceptions of ever longer endings."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from webfoot.lang.analysis import TAGS, Flags, Ints
from webfoot.lang.features import Dictionary
from webfoot.lang.hashing import Hashes, HashTable, Spellings
from webfoot.lang.learning.treebank import TaggedWord
from webfoot.lang.lemmas import CASINGS, ENDINGS, Lemmatiser, casing_keys, edit, rule_keys


def learn_lemmas(words: Sequence[TaggedWord], listed: Iterable[TaggedWord], dictionary: Dictionary) -> Lemmatiser:
    """Give each form its commonest lemma among the treebank's `words`, else the first that is `listed`."""
    seen = [word for word, _ in Counter(word for word in words if word.lemma).most_common()]
    lemmas: dict[tuple[str, str], str] = {}
    for source in (seen, listed):
        for word in source:
            lemmas.setdefault((word.form.lower(), word.tag), word.lemma.lower())
    # Rule 0 is what a failed look-up gives; an exception that changes nothing needs a number of its own.
    edits = [edit(form, lemma) for (form, _), lemma in lemmas.items()]
    numbers = {rule: number for number, (rule, _) in enumerate(Counter(edits).most_common(), 1)}
    cuts = np.array([0, *(cut for cut, _ in numbers)], np.int32)
    rules = np.array([numbers[rule] for rule in edits], np.int64)
    keys = rule_keys(Spellings([form for form, _ in lemmas]), _numbers(tag for _, tag in lemmas))
    # An ending must hold all that its rule cuts, and one letter more if the rule changes anything.
    needed = cuts[rules] + np.array([rule != (0, "") for rule in edits], bool)
    usable = [rules > 0, *(needed <= size + (size > 0) * (cuts[rules] > 0) for size in ENDINGS)]
    additions = ["", *(addition for _, addition in numbers)]
    table = decision_list(keys, rules, usable, numbers.get((0, ""), 0))
    return Lemmatiser(table, cuts, additions, _learn_casings(seen, dictionary))


def _learn_casings(words: Sequence[TaggedWord], dictionary: Dictionary) -> HashTable:
    forms = [word.form for word in words]
    keys = casing_keys(forms, Spellings([form.lower() for form in forms]), _numbers(w.tag for w in words), dictionary)
    casings = np.array([_casing(word) for word in words], np.int64)
    return decision_list(keys, casings, [casings > 0] * len(keys), 1)


def _casing(word: TaggedWord) -> int:
    lemma = word.lemma.lower()
    if word.lemma == lemma:
        return 1
    return len(CASINGS) if word.form[:1].isupper() else 2


def decision_list(keys: list[Hashes], answers: Ints, usable: list[Flags], default: int) -> HashTable:
    """A table whose first hit among an item's `keys` gives its answer.

    From the most general key to the most particular, a key is kept if its items' commonest answer is not the one that
    they already get. `usable` says, for each kind of key, which items' answers it may give.
    """
    given = np.full(len(answers), default)
    kept_keys, kept_answers = [], []
    for hashes, allowed in zip(keys[::-1], usable[::-1], strict=True):
        distinct, group = np.unique(hashes, return_inverse=True)
        already = np.bincount(group, given == answers, len(distinct))
        base = answers.max(initial=0) + 1
        pairs, votes = np.unique((group * base + answers)[allowed], return_counts=True)
        order = np.argsort(-votes, kind="stable")
        groups, best = np.unique(pairs[order] // base, return_index=True)
        better = votes[order][best] > already[groups]
        chosen = np.zeros(len(distinct), np.int64)
        chosen[groups[better]] = pairs[order][best][better] % base
        given = np.where(chosen[group] > 0, chosen[group], given)
        kept_keys.append(distinct[chosen > 0])
        kept_answers.append(chosen[chosen > 0])
    return HashTable.of(np.concatenate(kept_keys[::-1]), np.concatenate(kept_answers[::-1]))


def _numbers(tags: Iterable[str]) -> Ints:
    return np.array([TAGS.index(tag) for tag in tags], np.int64)
