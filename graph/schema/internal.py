"""What the atlas keeps about itself: its inputs, what was mined from them, and its runs."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship

MARK = "_row"
"""A property on every node and relationship that we wrote: the hash of its row. Users' own have none."""

PARTS: tuple[Part, ...] = (
    Node(
        "Atlas",
        "Says which atlas this database holds.",
        Property("id", "string", "The id in atlas.toml."),
        (
            Property("format", "integer", "The version of the stored format."),
            Property("host", "string", "The machine that last wrote to it."),
            Property("folder", "string", "The atlas's folder there."),
        ),
    ),
    Node(
        "Run",
        "What produced a job's results.",
        Property("job", "string", "load, or an analytics job."),
        (
            Property("state", "string", "writing, finished or skipped."),
            Property("parameters", "string", "Its options and seed, as JSON."),
            Property("version", "string", "The version of Patent Atlas."),
            Property("started", "string", "When its write began, in UTC."),
            Property("finished", "string", "When its write ended, in UTC."),
            Property("out_of_date", "boolean", "Its input has changed since."),
            Property("notes", "strings", "What it found, or why it could not run."),
            Property("inputs", "string", "A hash of all that it was computed from."),
        ),
    ),
    Node(
        "Source",
        "A file that was added.",
        Property("id", "string", "A hash of the file and of how it was read."),
        (
            Property("name", "string", "The file's name."),
            Property("digest", "string", "SHA-256 of its bytes."),
            Property("as_of", "date", "When it was exported: as given, else its latest publication date."),
            Property("import", "integer", "Counts the commands that added files. Unset while it is written."),
            Property("report", "string", "Its import report, as JSON."),
            Property("class_titles", "bytes", "The titles, when it is the official CPC list."),
        ),
    ),
    Node(
        "Record",
        "One row of a file.",
        Property("position", "integer", "Its place among its file's records."),
        (Property("data", "string", "Its fields, as JSON."),),
    ),
    Relationship("Record", "IN_SOURCE", "Source", "The file that holds the row."),
    Node(
        "Text",
        "What was mined from one distinct text, so that nothing is parsed twice.",
        Property("id", "string", "A hash of the text and of the mining settings."),
        (
            Property("mined", "bytes", "Its sentences, triples and term candidates."),
            Property("key_sentences", "integers", "The positions of its key sentences."),
            Property("encoder", "string", "What chose and embedded them."),
            Property("vector", "bytes", "The encoder's vector."),
        ),
    ),
    Node(
        "Model",
        "A piece of a fitted array or of a chart's table.",
        Property("name", "string", "The array's or table's name."),
        (
            Property("job", "string", "The job that made it."),
            Property("kind", "string", "array or figure."),
            Property("piece", "integer", "Its place among the pieces."),
            Property("data", "bytes", "NumPy's .npy or Arrow's IPC format."),
        ),
    ),
)
