"""How often a search for a noun or an adjective finds its other form, on the pairs of form and lemma of treebanks.

python benchmarks/inflections.py DATA
"""

import lzma
import sys
from collections import Counter
from pathlib import Path

from measuring import print_table

from webfoot.lang.facts import languages_with
from webfoot.search.morphology import morphology
from webfoot.search.words import fold


def pairs(data, lang):
    for path in sorted(data.glob(f"treebanks/{lang}_*-[dt]e*.conllu.xz")):
        for row in (line.lower().split("\t") for line in lzma.decompress(path.read_bytes()).decode().split("\n")):
            plain = (
                len(row) == 10 and row[3] in ("noun", "adj") and not {"degree=cmp", "degree=sup"} & {*row[5].split("|")}
            )
            if plain and (row[1] + row[2]).isalpha() and fold(row[1]) != fold(row[2]):
                yield row[1], row[2]


def main():
    rows = []
    for lang in languages_with("search.toml"):
        words, found = morphology(lang), Counter(pairs(Path(sys.argv[1]), lang))
        by_stem = {pair for pair in found if len({words.keys(word).stem for word in pair}) == 1}
        by_ending = {(a, b) for a, b in found if fold(a) in words.inflections(b) and fold(b) in words.inflections(a)}
        shares = (100 * sum(map(found.get, some)) / found.total() for some in (by_stem, by_stem | by_ending))
        rows += [[lang, f"{found.total():,}", *(f"{share:.1f}" for share in shares)]] if found else []
    print_table(["Language", "Uses", "% by stems", "% with paradigms"], rows)


if __name__ == "__main__":
    main()
