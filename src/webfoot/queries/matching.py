"""Finding a pattern's matches in a subcorpus.

Every match passes through some of the pattern's slots, the anchors. The index gives their tokens; the automaton reads
back from these to where matches may start, and then forwards from there.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from webfoot.errors import UsageError
from webfoot.lang.analysis import Flags, Ints
from webfoot.lang.automaton import Fragment, PositionAutomaton, Step, members
from webfoot.lang.groups import best, numbered
from webfoot.queries.index import OPENS_PASSAGE, OPENS_SENTENCE, Subcorpus, TokenIndex

LONGEST_MATCH = 100
"""Tokens."""
MOST_SLOTS = 400
MOST_MATCHES = 50_000_000
_ANCHORS_AT_ONCE = 1 << 17
_MOST_TRANSITIONS = 50_000
"""For one block of anchors."""
_STEPS, _STEPS_PER_TOKEN = 50_000_000, 8
"""The work allowed: so much at first, and more for each token of the corpus that is passed."""
_MEND = "Name a word in it, bound its repetitions, as in []{0,3}, or select fewer documents."


class TokenPattern(PositionAutomaton):
    """An automaton whose slots each take some types of an index."""

    def __init__(self) -> None:
        super().__init__()
        self.tests: list[Flags] = []
        """For each slot, a flag for each type. Slots may share one."""
        self.within_sentence = self.opens_sentence = self.closes_sentence = False
        self.shortest = False
        """Whether to take the shortest match from each token, and not the longest."""

    def slot(self, test: Flags) -> Fragment:
        if len(self.tests) == MOST_SLOTS:
            raise UsageError(f"The query passes the limit of {MOST_SLOTS} tokens, counting repetitions. Shorten it.")
        self.tests.append(test)
        return self.new_slot()


@dataclass(frozen=True, slots=True)
class Spans:
    """Runs of tokens `start:end`."""

    start: Ints
    end: Ints

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: Ints | Flags | slice) -> "Spans":
        return Spans(self.start[which], self.end[which])


def find(pattern: TokenPattern, corpus: Subcorpus) -> Spans:
    """The matches in the order of their tokens: one at most from each token, and none that lies inside another."""
    index, count = corpus.index, 0
    found: list[Ints] = [np.zeros((2, 0), np.int64)]
    if not pattern.first or not index.size:
        return Spans(*found[0])
    matcher = _Matcher(pattern, index)
    blocks = corpus.tokens_of(matcher.anchor_types)
    for anchors in (one[at : at + _ANCHORS_AT_ONCE] for one in blocks for at in range(0, len(one), _ANCHORS_AT_ONCE)):
        found.append(matcher.matches(anchors))
        if (count := count + found[-1].shape[1]) > MOST_MATCHES:
            raise UsageError(f"The query has more than {MOST_MATCHES:,} matches. {_MEND}")
    start, end = np.concatenate(found, axis=1)
    order = np.argsort(start, kind="stable")
    outermost = order[np.diff(np.maximum.accumulate(end[order]), prepend=0) > 0]
    return Spans(start[outermost], end[outermost])


class _Matcher:
    def __init__(self, pattern: TokenPattern, index: TokenIndex) -> None:
        self._pattern, self._backwards, self._index = pattern, pattern.backwards(), index
        self._limit = OPENS_SENTENCE if pattern.within_sentence else OPENS_PASSAGE
        self._steps = self._allowed = self._transitions = 0
        tests = {id(test): test for test in pattern.tests}
        slots = dict.fromkeys(tests, 0)
        for slot, test in enumerate(pattern.tests):
            slots[id(test)] |= 1 << slot
        # Types that pass the same tests are one symbol.
        self._symbol: Ints = np.zeros(len(index.tag), np.int32)
        self._sets, sizes = [0], {}
        for key, test in tests.items():
            types = np.flatnonzero(test)
            before = self._symbol[types]
            group = numbered(before)
            self._symbol[types] = len(self._sets) + group
            self._sets += [self._sets[one] | slots[key] for one in before[best(group)].tolist()]
            sizes[key] = int(index.frequency[types].sum())
        self._anchors = _rarest_cut(pattern, [sizes[id(test)] for test in pattern.tests])
        self.anchor_types: Flags = np.array([bool(one & self._anchors) for one in self._sets]).take(self._symbol)

    def matches(self, anchors: Ints) -> Ints:
        """The starts and ends of the matches that may pass through these tokens."""
        index, pattern, limit = self._index, self._pattern, self._limit
        starts, self._transitions, self._allowed = anchors, 0, _STEPS + _STEPS_PER_TOKEN * int(anchors[-1])
        if self._backwards.after(self._anchors):
            steps = self._backwards.run(
                anchors, self._symbols, self._sets, lambda at: ~index.opens(at, limit), -1, self._anchors
            )
            reached = [anchors[one] - back for back, one in enumerate(self._paid(steps))]
            starts = np.sort(np.concatenate([anchors[:0], *reached]))
            starts = starts[np.diff(starts, prepend=-1) > 0]
        if pattern.opens_sentence:
            starts = starts[index.opens(starts, OPENS_SENTENCE)]
        ends = np.zeros(len(starts), np.int64)
        steps = pattern.run(starts, self._symbols, self._sets, lambda at: ~index.opens(at + 1, limit))
        for length, matched in enumerate(self._paid(steps), 1):
            if pattern.closes_sentence:
                matched = matched[index.opens(starts[matched] + length, OPENS_SENTENCE)]
            if pattern.shortest:
                matched = matched[ends[matched] == 0]
            ends[matched] = starts[matched] + length
        return np.stack([starts[ends > 0], ends[ends > 0]])

    def _symbols(self, tokens: Ints) -> Ints:
        return self._symbol.take(self._index.types.take(tokens))

    def _paid(self, steps: Iterable[Step]) -> Iterator[Ints]:
        for step in islice(steps, max(LONGEST_MATCH, len(self._pattern.tests))):
            self._steps += step.runs
            self._transitions += step.transitions
            if self._steps > self._allowed or self._transitions > _MOST_TRANSITIONS:
                raise UsageError(f"The query would take too long. {_MEND}")
            yield step.matched


def _rarest_cut(pattern: PositionAutomaton, sizes: list[int]) -> int:
    """A set of slots that no match avoids. The commonest are dropped from it first."""
    cut = (1 << len(sizes)) - 1
    for slot in sorted(members(cut), key=lambda slot: -sizes[slot]):
        rest, reached = cut ^ 1 << slot, 0
        frontier = pattern.first & ~rest
        while frontier:
            reached |= frontier
            frontier = pattern.after(frontier) & ~rest & ~reached
        if not reached & pattern.last:
            cut = rest
    return cut
