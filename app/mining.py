"""Parses and embeds the texts that an atlas doesn't hold yet."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from patent_atlas.app.workers import FEW_TASKS, Workers
from patent_atlas.ingest.embedding import encoder
from patent_atlas.ingest.embedding.key_sentences import key_sentences
from patent_atlas.ingest.text import mining
from patent_atlas.mined import Language, MinedText, StoredText, Text
from patent_atlas.progress import Progress
from patent_atlas.settings import Mining

BATCH_TEXTS = 60

Pending = tuple[str, Text | bytes]
"""A text's id, and the text or, where only its vector is outdated, what was mined from it."""


@dataclass(frozen=True)
class Miner:
    language: Language
    settings: Mining

    @property
    def encoder_name(self) -> str | None:
        return encoder.encoder_name(self.language, self.settings)

    @property
    def rules(self) -> str:
        """Changes whenever the same text would be mined differently."""
        return f"{mining.VERSION} {self.language} {self.settings.parser} {self.settings.claims}"

    @property
    def embedding(self) -> str:
        """Changes whenever the same mined text would be embedded differently."""
        return f"{encoder.VERSION} {self.encoder_name or 'none'}"

    def text_id(self, text: Text) -> str:
        return hashlib.sha256(msgspec.json.encode((self.rules, text))).hexdigest()[:32]

    def fetch_models(self, progress: Progress) -> None:
        mining.fetch_models(self.language, self.settings, progress)
        if self.encoder_name:
            encoder.fetch_encoder(self.encoder_name, progress)

    def expect(self, texts: int, workers: Workers) -> None:
        """Get ready for at most this many new texts."""
        if 0 < texts <= FEW_TASKS * BATCH_TEXTS:
            workers.stand_by(partial(self.mine, [("", Text("Pump"))]))

    def pending(self, texts: Mapping[str, Text], stored: Mapping[str, StoredText]) -> list[Pending]:
        return [
            (found, stored[found].mined if found in stored else text)
            for found, text in texts.items()
            if found not in stored or stored[found].encoder != self.embedding
        ]

    def mine_all(
        self, pending: Sequence[Pending], progress: Progress, workers: Workers
    ) -> Iterator[list[StoredText]]:
        """Mine on every core, or on a cluster, and yield each batch as it is done."""
        if not pending:
            return
        if not workers.scheduler:
            self.fetch_models(progress)
        parses = any(isinstance(text, Text) for _, text in pending)
        step, done = "Parsing and embedding" if parses else "Embedding", 0
        progress(step, done, len(pending))
        batches = [pending[start : start + BATCH_TEXTS] for start in range(0, len(pending), BATCH_TEXTS)]
        for batch in workers.spread(self.mine, batches):
            done += len(batch)
            progress(step, done, len(pending))
            yield batch

    def mine(self, batch: Sequence[Pending]) -> list[StoredText]:
        texts = [text for _, text in batch if isinstance(text, Text)]
        parsed = iter(mining.mine(texts, self.language, self.settings) if texts else [])
        return [
            self._stored(found, next(parsed) if isinstance(text, Text) else unpack(text))
            for found, text in batch
        ]

    def _stored(self, text_id: str, mined: MinedText) -> StoredText:
        key, name = key_sentences(mined), self.encoder_name
        vector = encoder.embed([encoder.passage(mined, key)], name).astype("<f2").tobytes() if name else b""
        return StoredText(text_id, zlib.compress(msgspec.json.encode(mined)), key, self.embedding, vector)


def unpack(mined: bytes) -> MinedText:
    return msgspec.json.decode(zlib.decompress(mined), type=MinedText)
