# The public names. `__init__.py` reads this list, and imports each name when it is first used.
from .api.changes import Changes as Changes, Difference as Difference, changes as changes
from .api.discovery import Discovery as Discovery, FoundTable as FoundTable, discover as discover
from .api.documents import documents as documents, text as text
from .api.extraction import (
    evaluate as evaluate,
    extract_all as extract_all,
    learn as learn,
    load_rules as load_rules,
    segment as segment,
    segment_ranges as segment_ranges,
)
from .api.inputs import Pages as Pages, read as read
from .api.queries import (
    collocates as collocates,
    concordance as concordance,
    draw_trends as draw_trends,
    frequencies as frequencies,
    ngrams as ngrams,
    sketch as sketch,
    trends as trends,
)
from .api.relearning import relearn as relearn
from .api.scraping import scrape as scrape
from .api.sites import sites as sites
from .api.statistics import StatisticsTable as StatisticsTable, stats as stats
from .api.tagging import conllu as conllu, tag as tag, train_tagger as train_tagger
from .api.terminology import compare as compare, iter_terms as iter_terms, terms as terms
from .corpus.chunks import Chunk as Chunk
from .corpus.document import Document as Document
from .crawl.fetched import Fetched as Fetched
from .crawl.lists import read_list as read_list
from .crawl.options import FetchOptions as FetchOptions
from .crawl.summary import CrawlSummary as CrawlSummary
from .errors import UnreadableError as UnreadableError, UsageError as UsageError, WebfootError as WebfootError
from .extraction.domain import Domain as Domain, load_domain as load_domain
from .extraction.records import Doubt as Doubt
from .extraction.rows import tabulate as tabulate
from .extraction.rules import Rules as Rules
from .files import decode as decode
from .formats.compression import open_output as open_output
from .formats.glossaries import read_glossary as read_glossary
from .formats.rows import output_format as output_format, printable as printable, write_rows as write_rows
from .formats.trec import read_queries as read_queries, write_run as write_run
from .lang.learning.scoring import Accuracy as Accuracy
from .lang.tagged import NounPhrase as NounPhrase, TaggedText as TaggedText, Token as Token
from .page import MAX_PAGE_BYTES as MAX_PAGE_BYTES, Node as Node, Page as Page, Run as Run
from .parallel import tune_process as tune_process
from .project.corpus import CorpusSummary as CorpusSummary
from .project.folder import Progress as Progress, is_project as is_project
from .project.items import Items as Items
from .project.labelling.collection import CollectedRow as CollectedRow, Collection as Collection
from .project.labelling.files import LabelledPage as LabelledPage, Mark as Mark, Marks as Marks
from .project.labelling.labelling import (
    LabelCheck as LabelCheck,
    Labelling as Labelling,
    StaleLabelsError as StaleLabelsError,
)
from .project.labelling.replica import Replica as Replica
from .project.project import Project as Project
from .project.running import RunSummary as RunSummary
from .project.searching import IndexSummary as IndexSummary
from .project.statistics.coverage import Coverage as Coverage
from .project.statistics.figures import Crawl as Crawl, Statistics as Statistics
from .queries.collocates import Collocate as Collocate
from .queries.concordance import Concordance as Concordance, Line as Line
from .queries.distribution import MatchCount as MatchCount
from .queries.ngrams import Ngram as Ngram
from .queries.sketch import SketchRow as SketchRow
from .queries.trends import Trend as Trend
from .queries.words import Word as Word
from .search.refinements import Refinement as Refinement, Refinements as Refinements
from .search.searcher import Hit as Hit, Match as Match
from .search.snippets import Snippet as Snippet
from .sources import Resource as Resource, is_url as is_url
from .terminology.changes import Change as Change
from .terminology.terms import Term as Term

__version__: str

from .api.announcing import announce_output as announce_output
from .api.glossaries import write_terms as write_terms
from .api.translation import ParallelLine as ParallelLine, align as align, parallel_concordance as parallel_concordance
from .project.inventory import Source as Source
from .terminology.translation.bitext import SentencePair as SentencePair
