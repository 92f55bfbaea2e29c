"""An atlas's settings, as atlas.toml holds them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from patent_atlas.mined import Language

FORMAT_VERSION = 1
PRIVATE = "private"
DIGEST_KEPT = 16


class Mining(Struct, frozen=True, forbid_unknown_fields=True):
    claims: Annotated[Literal["independent", "all", "none"], Meta(description="Which claims are mined.")] = (
        "independent"
    )
    parser: Annotated[
        str, Meta(description="The English spaCy model: a name such as en_core_web_md, or a folder.")
    ] = "en_core_web_sm"
    encoder: Annotated[
        str,
        Meta(description="The ONNX sentence encoder: a Hugging Face name or a folder. Empty: the default."),
    ] = ""


class Settings(Struct, forbid_unknown_fields=True):
    id: Annotated[str, Meta(description="Ties this folder to its graph. Don't change it.")]
    format: Annotated[int, Meta(description="The version of the stored format.")] = FORMAT_VERSION
    server: Annotated[
        str, Meta(description="Where the graph lives: `private`, or your server's address and database.")
    ] = PRIVATE
    demo: Annotated[bool, Meta(description="It holds the fictional sample, and takes no other file.")] = False
    language: Annotated[
        Language | None, Meta(description="The language that is mined. Fixed at the first build.")
    ] = None
    seed: Annotated[int, Meta(ge=0, lt=2**31, description="Seeds every method.")] = 0
    families: Annotated[
        bool, Meta(description="Join publications into simple families. `false`: each is its own patent.")
    ] = True
    columns: Annotated[dict[str, str], Meta(description="The header to read for a field.")] = {}
    tags: Annotated[list[str], Meta(description="Headers of your own columns to keep as tags.")] = []
    readings: Annotated[
        dict[str, dict[str, str]],
        Meta(description="The `--encoding`, `--dates` and `--as-of` that a file was given, by its checksum."),
    ] = {}
    mining: Mining = Mining()
    jobs: Annotated[
        dict[str, dict[str, Any]], Meta(description="The options that each job was last given.")
    ] = {}
