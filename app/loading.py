"""Derives the patents and their triples from an atlas's sources, and brings the graph in line with them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib.metadata import version

import msgspec

from patent_atlas.app.corpus import assemble, texts_of, triple_tables
from patent_atlas.app.exclusions import for_counting, read_exclusions
from patent_atlas.app.jobs import JOBS
from patent_atlas.app.mining import Miner
from patent_atlas.app.thesaurus import read_thesaurus
from patent_atlas.app.workers import Workers
from patent_atlas.app.workspace import Workspace
from patent_atlas.app.write_queue import WriteQueue
from patent_atlas.corpus import Corpus, Tables
from patent_atlas.graph import sources as stored_sources
from patent_atlas.graph.database import Database
from patent_atlas.graph.indexes import create_indexes
from patent_atlas.graph.runs import Run, begin_run, finish_run, read_runs
from patent_atlas.graph.schema import LOAD, Part, patents, triples
from patent_atlas.graph.sources import StoredSource
from patent_atlas.graph.tables import conform
from patent_atlas.graph.texts import drop_texts, read_texts, write_texts
from patent_atlas.ingest.counting.landscape import Exclusions, Landscape, choose_language, count
from patent_atlas.mined import Language, StoredText, Text
from patent_atlas.records import Source


def fingerprint(*inputs: object) -> str:
    content = msgspec.json.encode((version("patent-atlas"), *inputs), order="deterministic")
    return hashlib.sha256(content).hexdigest()[:32]


class Loader:
    """One command's view of the atlas's content. A new atlas is parsed without waiting for its server."""

    def __init__(self, workspace: Workspace, queue: WriteQueue, *, workers: Workers, new: bool) -> None:
        self.folder, self.progress = workspace.folder, workspace.progress
        self.settings = self.folder.settings()
        self.thesaurus = read_thesaurus(self.folder.thesaurus_file)
        self.exclusions = for_counting(read_exclusions(self.folder.exclusions_file))
        self.runs: dict[str, Run] = {} if new else read_runs(queue.database)
        self.stored = {} if new else {s.id: s for s in stored_sources.list_sources(queue.database)}
        self._wanted: dict[str, Source | StoredSource] = dict(self.stored)
        self._queue, self._workers, self._new = queue, workers, new

    def add(self, source: Source) -> str:
        """Take a file in. Says whether it is `added`, `already there`, or `read again` in another way."""
        found = stored_sources.source_id(source)
        if found in self._wanted:
            return "already there"
        readings = [other for other, known in self._wanted.items() if known.digest == source.digest]
        for other in readings:
            self.remove(other)
        self._wanted[found] = source
        return "read again" if readings else "added"

    def remove(self, source_id: str) -> None:
        del self._wanted[source_id]

    @property
    def excluded_count(self) -> int:
        return len(self._landscape.excluded)

    @property
    def holds_records(self) -> bool:
        return any(source.report.coverage for source in self._wanted.values())

    @property
    def current(self) -> bool:
        """The graph holds what the sources, lists and settings give."""
        return LOAD in self.runs and self.runs[LOAD].inputs == self.inputs

    def family_of(self, number: str) -> list[str]:
        """A publication's number and those of its family, excluded or not."""
        links = self._everything.tables["Patent-PUBLISHED_AS-Publication"]
        return [number, *links.join(links.filter(end=number), on="start", how="semi")["end"]]

    @property
    def inputs(self) -> str:
        """Changes whenever the corpus would."""
        miner = self._miner
        rules = (self.settings.families, miner.rules, miner.embedding)
        return fingerprint(sorted(self._wanted), self.thesaurus, self.exclusions, rules)

    def load(self) -> bool:
        """Queue the writes that the graph needs. False if it is up to date."""
        if self.current:
            return False
        first, inputs = LOAD not in self.runs, self.inputs
        self.runs = {job: replace(run, out_of_date=True) for job, run in self.runs.items() if job != LOAD}
        if not first:
            self._queue.put(lambda _: self._queue.writer.look_ahead([*patents.PARTS, *triples.PARTS]))
        counted = {part.name: conform(part, self._landscape.tables[part.name]) for part in patents.PARTS}
        # A first load is written during the parsing. A later one waits, so that the atlas stays readable.
        if not first:
            self._mine()
        self._queue.put(partial(self._begin, tables=counted))
        tables = triple_tables(self.corpus)
        stated = {part.name: conform(part, tables[part.name]) for part in triples.PARTS}
        unused = self._unused_texts()

        def finish(database: Database) -> None:
            self._queue.writer.replace(triples.PARTS, stated)
            drop_texts(database, unused)
            self.index(database, triples.PARTS)
            finish_run(database, LOAD, "finished", inputs, self._landscape.notes)

        self._queue.put(finish)
        return True

    def _begin(self, database: Database, tables: Tables) -> None:
        stored_sources.sweep_sources(database)
        for found, source in self._wanted.items():
            if isinstance(source, Source):
                stored_sources.stage_source(database, found, source)
        parameters = {"language": self._language, "families": self.settings.families}
        begin_run(database, LOAD, parameters | msgspec.to_builtins(self.settings.mining), outdates=list(JOBS))
        last_import = max((source.import_number for source in self.stored.values()), default=0)
        stored_sources.commit_sources(database, list(self._wanted), last_import + 1)
        self._queue.writer.replace(patents.PARTS, tables)
        stored_sources.sweep_sources(database)
        self.index(database, patents.PARTS)

    def index(self, database: Database, parts: Sequence[Part]) -> None:
        """Full-text indexes depend on the language, so none is made before that is fixed."""
        if self.settings.language:
            create_indexes(database, parts, self.settings.language)

    @cached_property
    def corpus(self) -> Corpus:
        corpus = assemble(
            self._landscape.tables,
            self._mine(),
            language=self._language,
            seed=self.settings.seed,
            thesaurus=self.thesaurus,
        )
        return replace(corpus, topic_names=self.folder.topic_names())

    @cached_property
    def _sources(self) -> list[Source]:
        return [
            source if isinstance(source, Source) else stored_sources.read_source(self._queue.database, source)
            for _, source in sorted(self._wanted.items())
        ]

    @cached_property
    def _language(self) -> Language:
        if not self.settings.language and any(source.records for source in self._sources):
            self.settings.language = choose_language(self._sources)
            self.folder.save_settings(self.settings)
        return self.settings.language or "en"

    @cached_property
    def _miner(self) -> Miner:
        return Miner(self._language, self.settings.mining)

    @cached_property
    def _landscape(self) -> Landscape:
        return self._count(self.exclusions)

    @cached_property
    def _everything(self) -> Landscape:
        return self._count(Exclusions())

    @cached_property
    def _texts(self) -> dict[str, StoredText]:
        return {} if self._new else read_texts(self._queue.database)

    def _count(self, exclusions: Exclusions) -> Landscape:
        return count(
            self._sources,
            language=self._language,
            families=self.settings.families,
            thesaurus=self.thesaurus,
            exclusions=exclusions,
        )

    def _mine(self) -> list[StoredText]:
        """The text of each mined patent, in order. Those that the atlas lacks are mined now."""
        pending = self._miner.pending(dict(self._patent_texts), self._texts)
        for batch in self._miner.mine_all(pending, self.progress, self._workers):
            self._store(batch)
        return [self._texts[found] for found, _ in self._patent_texts]

    @cached_property
    def _patent_texts(self) -> list[tuple[str, Text]]:
        return self._identified(self._landscape)

    def _identified(self, landscape: Landscape) -> list[tuple[str, Text]]:
        return [(self._miner.text_id(text), text) for text in texts_of(landscape.tables["Patent"])]

    def _store(self, batch: Sequence[StoredText]) -> None:
        """Each batch is stored as it comes, so that an interruption loses no finished parsing."""
        for replacing in (False, True):
            if texts := [text for text in batch if (text.id in self._texts) == replacing]:
                self._queue.put(partial(write_texts, texts=texts, replacing=replacing))
        self._texts.update({text.id: text for text in batch})

    def _unused_texts(self) -> set[str]:
        """Excluded patents keep their texts, so that taking them back parses nothing."""
        used = (
            self._patent_texts if self._landscape.excluded.is_empty() else self._identified(self._everything)
        )
        return set(self._texts).difference(found for found, _ in used)
