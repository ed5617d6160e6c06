"""Time every command, on the demo's small project and on a large one.

    python benchmarks/sweep.py DATA FOLDER [--documents 3458]

The large project is generated French text (see generated_corpus.py). FOLDER keeps it for the next time.
"""

import argparse
import shlex
from pathlib import Path

from generated_corpus import generate
from measuring import WEBFOOT, measure, print_table

COMMANDS = (
    "--help",
    "run -p {project}",
    "text {project}",
    "tag {project} --lang fr",
    "segment {project}",
    "extract webfoot-demo/forecasts.yaml {project}",
    "terms -p {project}",
    "words -p {project}",
    "concordance 'énergie éolienne' -p {project}",
    "collocates 'énergie éolienne' -p {project}",
    "trends 'énergie éolienne' -p {project}",
    "compare webfoot-demo/project {project}",
    "search 'énergie éolienne' -p {project}",
    "stats -p {project}",
    "lexicon -p {project}",
    "report -p {project}",
    "sql -p {project} 'SELECT site, count(*) FROM documents GROUP BY site'",
    "export -p {project} --format tei -o out.xml",
    "export -p {project} --format conllu -o out.conllu",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, default=3458)
    arguments = parser.parse_args()
    folder, size = arguments.folder, str(arguments.documents)
    generate(arguments.data, folder / size, arguments.documents)
    measure([*WEBFOOT, "demo"], folder)
    measure([*WEBFOOT, "run", size, "-p", f"sweep-{size}"], folder)

    def cost(command, project):
        found = measure([*WEBFOOT, *shlex.split(command.format(project=project))], folder)
        return f"{found.cpu:.2f} ({found.peak_mb:.0f})"

    print_table(
        ["CPU s (peak MB)", "The demo", f"{arguments.documents:,} documents"],
        (
            [f"`{one.format(project='P')}`", cost(one, "webfoot-demo/project"), cost(one, f"sweep-{size}")]
            for one in COMMANDS
        ),
    )


if __name__ == "__main__":
    main()
