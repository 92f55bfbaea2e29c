"""Measures speed and quality on a corpus in the plain columns, beside the peers, and prints a Markdown table.

    python benchmarks/run.py CORPUS.csv --reference DIR --peer-python PYTHON

DIR holds score.py, peers/stock.py and peers/bertopic_run.py; PYTHON has the peers' packages. Without them, the
parts that need them are left out. Run it on an idle machine, after `patent-atlas setup`.
"""

import argparse
import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import polars as pl
from measuring import PATENT_ATLAS, atlas_command, measure, show, timed
from pages import page_seconds
from readers import reader_seconds
from recombining import recombined

from patent_atlas import Atlas
from patent_atlas.app.corpus import texts_of
from patent_atlas.app.mining import BATCH_TEXTS
from patent_atlas.app.workers import Workers
from patent_atlas.downloads import spacy_model
from patent_atlas.graph.cookbook.recipes import recipes
from patent_atlas.ingest.text.mining import mine

PARTS = ("readers", "interfaces", "pages", "edits", "quality", "peers")
EXPORTS = ("csv", "parquet", "xlsx", "graphml", "gexf", "vosviewer", "report")
ADDED = 100
A_PATENT = "MATCH (p:Patent {mined: true}) RETURN p.number, p.title LIMIT 1"
TEXTS = (
    "MATCH (p:Patent) RETURN p.title AS title, p.abstract AS abstract, p.claims AS claims, p.mined AS mined"
)


def spread_of(seconds: dict[str, float]) -> str:
    slowest = max(seconds, key=seconds.__getitem__)
    return f"median {median(seconds.values()):.2f} s, slowest {seconds[slowest]:.2f} s (`{slowest}`)"


def parse_seconds(atlas: Atlas) -> float:
    """Text to triples and terms on every core, with the workers' start and without embedding."""
    settings = atlas.folder.settings()
    texts = list(dict.fromkeys(texts_of(atlas.query(TEXTS))))
    batches = [texts[start : start + BATCH_TEXTS] for start in range(0, len(texts), BATCH_TEXTS)]
    work = partial(mine, language=settings.language, settings=settings.mining)
    return timed(lambda: sum(map(len, Workers().spread(work, batches))))


def interfaces(atlas: Atlas, scratch: Path) -> None:
    command = partial(atlas_command, atlas.folder.path)
    number, title = atlas.query(A_PATENT).row(0)
    for name, run in {
        "`--help`": partial(measure, PATENT_ATLAS, "--help"),
        "`query`": partial(command, "query", "MATCH (p:Patent) RETURN count(p)"),
        "`similar NUMBER`": partial(command, "similar", number),
        "`similar --text`": partial(command, "similar", "--text", title),
    }.items():
        show(name, f"{median(run().seconds for _ in range(3)):.2f} s")
    for attempt in ("first", "second"):
        seconds = {name: timed(partial(atlas.query, name=name)) for name in recipes()}
        show(f"{len(seconds)} recipes from Python, {attempt} use", spread_of(seconds))
    for kind in EXPORTS:
        show(f"`export {kind}`", f"{command('export', kind, scratch / f'export.{kind}').seconds:.1f} s")


def pages(atlas: Atlas) -> None:
    rounds = page_seconds(atlas.folder.path, atlas.query(A_PATENT)[0, 0])
    for attempt, seconds in zip(("first", "second"), rounds, strict=True):
        show(f"{len(seconds)} pages in Chromium, {attempt} use", spread_of(seconds))


def edits(atlas: Atlas, corpus: pl.DataFrame, scratch: Path, build_seconds: float) -> None:
    terms = atlas.query(name="terms", params={"limit": 2})[:, 0]
    atlas.folder.thesaurus_file.write_text(f"label,replace by\n{terms[1]},{terms[0]}\n", "utf-8")
    recombined(corpus, ADDED).write_csv(added := scratch / "added.csv")
    for name, arguments in {
        "`analyze` after a thesaurus edit": ["analyze"],
        f"`add` of {ADDED} patents": ["add", added],
    }.items():
        seconds = atlas_command(atlas.folder.path, *arguments).seconds
        show(name, f"{seconds:.1f} s, {seconds / build_seconds:.1%} of a build")


def score(reference: Path, *arguments: object) -> dict[str, float]:
    return json.loads(measure(sys.executable, reference / "score.py", *arguments).output)


def quality(path: Path, corpus: pl.DataFrame, reference: Path, scratch: Path) -> None:
    """Scored on a build that never saw the codes."""
    corpus.drop("cpc", "ipc", strict=False).write_csv(uncoded := scratch / "uncoded.csv")
    command = partial(atlas_command, scratch / "uncoded")
    command("add", uncoded)
    for seed in (0, 1):
        command("analyze", "topics", "--seed", seed)
        command("export", "csv", scratch / f"seed-{seed}")
    command("stop")
    first, second = scratch / "seed-0", scratch / "seed-1"
    for seed, (own, other) in enumerate([(first, second), (second, first)]):
        show(
            f"Topics, seed {seed}",
            str(score(reference, "topics", path, own / "patents.csv", other / "patents.csv")),
        )
    show("Similar patents", str(score(reference, "similar", path, first / "similar.csv")))


def peers(path: Path, reference: Path, python: Path, scratch: Path, ours: dict[str, float]) -> None:
    stock = json.loads(
        measure(python, reference / "peers/stock.py", path, spacy_model("en_core_web_sm")).output
    )
    show(
        "The stock stack",
        f"{stock['total']:.0f} s, {stock['total'] / ours['build']:.1f} × our build: {stock}",
    )
    show("Its parse stage", f"{stock['parse']:.0f} s, {stock['parse'] / ours['parse']:.1f} × ours")
    seconds = measure(
        python, reference / "peers/bertopic_run.py", path, topics := scratch / "bertopic.csv"
    ).seconds
    show("BERTopic", f"{seconds:.0f} s, {seconds / ours['build']:.1f} × our build")
    show("BERTopic's topics", str(score(reference, "topics", path, topics)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--reference", type=Path, metavar="DIR")
    parser.add_argument("--peer-python", type=Path, metavar="PYTHON")
    parser.add_argument(
        "--recombine", type=int, metavar="N", help="build N patents made of the corpus's sentences"
    )
    parser.add_argument(
        "--parts", nargs="*", choices=PARTS, default=PARTS, help="what to measure after the build"
    )
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary, Atlas(Path(temporary) / "atlas") as atlas:
        scratch, path, corpus = Path(temporary), given.corpus, pl.read_csv(given.corpus, infer_schema=False)
        if given.recombine:
            (corpus := recombined(corpus, given.recombine)).write_csv(path := scratch / "recombined.csv")
        print(f"| {path.name} | |\n|---|---|")
        build = atlas_command(atlas.folder.path, "build", path)
        patents, ours = atlas.status().contents.patents, {"build": build.seconds}
        each = f"{1000 * build.seconds / patents:.1f} ms for each of {patents:,} patents"
        show("`build`", f"{build.seconds:.1f} s, {each}, {build.gigabytes:.1f} GB")
        if "peers" in given.parts:
            ours["parse"] = parse_seconds(atlas)
            show("Text to triples and terms", f"{ours['parse']:.1f} s")
        if "readers" in given.parts:
            for kind, seconds in reader_seconds(corpus, scratch):
                show(f"Reading it as {kind}", f"{seconds:.1f} s")
        if "interfaces" in given.parts:
            interfaces(atlas, scratch)
        if "pages" in given.parts:
            pages(atlas)
        if "edits" in given.parts:
            edits(atlas, corpus, scratch, build.seconds)
        atlas.stop()
        if "quality" in given.parts and given.reference:
            quality(path, corpus, given.reference, scratch)
        if "peers" in given.parts and given.reference and given.peer_python:
            peers(path, given.reference, given.peer_python, scratch, ours)


if __name__ == "__main__":
    main()
