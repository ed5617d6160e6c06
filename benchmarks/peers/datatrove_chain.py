"""datatrove from WARC to a deduplicated corpus, with its default settings: `datatrove_chain.py WARC_FOLDER OUT`.

py3langid stands in for its own language filter, which downloads a model.
"""

import sys

import py3langid
from datatrove.data import Document
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.dedup import minhash
from datatrove.pipeline.extractors import Trafilatura
from datatrove.pipeline.filters import LambdaFilter
from datatrove.pipeline.readers import JsonlReader, WarcReader
from datatrove.pipeline.writers import JsonlWriter


def note_language(document: Document) -> bool:
    document.metadata["language"] = py3langid.classify(document.text[:600])[0]
    return True


def main(warcs: str, out: str) -> None:
    extraction = [WarcReader(warcs), Trafilatura(timeout=60), LambdaFilter(note_language), JsonlWriter(f"{out}/text")]
    stages = [
        ([*extraction, minhash.MinhashDedupSignature(f"{out}/signatures")], 1),
        ([minhash.MinhashDedupBuckets(f"{out}/signatures", f"{out}/buckets")], minhash.MinhashConfig().num_buckets),
        ([minhash.MinhashDedupCluster(f"{out}/buckets", f"{out}/removed")], 1),
        ([JsonlReader(f"{out}/text"), minhash.MinhashDedupFilter(f"{out}/removed"), JsonlWriter(f"{out}/kept")], 1),
    ]
    for number, (pipeline, tasks) in enumerate(stages):
        LocalPipelineExecutor(pipeline, tasks=tasks, workers=1, logging_dir=f"{out}/logs/{number}").run()


if __name__ == "__main__":
    main(*sys.argv[1:])
