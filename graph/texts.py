"""What was mined from each distinct text, kept so that nothing is parsed or embedded twice."""

from collections.abc import Collection, Sequence

from patent_atlas.graph import retire
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.mined import StoredText

_TEXTS = f"MATCH (t:Text {{{MARK}: 0}})"


def read_texts(database: Database) -> dict[str, StoredText]:
    rows = database.read(f"{_TEXTS} RETURN t.id, t.mined, t.key_sentences, t.encoder, t.vector")
    return {row[0]: StoredText(*row) for row in rows}


def write_texts(database: Database, texts: Sequence[StoredText], *, replacing: bool) -> None:
    """Store new texts, or new vectors for texts that are stored."""
    rows = [{name: getattr(text, name) for name in text.__struct_fields__} for text in texts]
    update = (
        "MATCH (t:Text {id: row.id}) SET t += row"
        if replacing
        else f"CREATE (t:Text {{{MARK}: 0}}) SET t += row"
    )
    database.write(f"UNWIND $rows AS row {update}", rows=rows)


def drop_texts(database: Database, ids: Collection[str]) -> None:
    if ids:
        [[nodes]] = database.read(f"{_TEXTS} WHERE t.id IN $ids RETURN collect(elementId(t))", ids=list(ids))
        retire.drop_nodes(database, "Text", nodes)
