"""A BERT sentence encoder, run with ONNX."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patent_atlas.downloads import hub_file
from patent_atlas.errors import InputError
from patent_atlas.mined import Language, MinedText
from patent_atlas.progress import Progress, silent
from patent_atlas.settings import Mining

VERSION = 1
"""Raised whenever the same text would get other key sentences or another vector."""

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
MODELS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
MOST_TOKENS = 64


def encoder_name(language: Language, settings: Mining) -> str | None:
    """The encoder that the user set, else the language's default. Chinese has none."""
    return settings.encoder or (DEFAULT_ENCODER if language == "en" else None)


def fetch_encoder(name: str, progress: Progress = silent) -> tuple[Path, Path]:
    """The tokenizer and the model of a hub repository or a folder, downloaded on first use."""
    return hub_file(name, [TOKENIZER], progress), hub_file(name, MODELS, progress)


def passage(mined: MinedText, key: list[int]) -> str:
    """What is embedded: the title, then each content word of the key sentences once.

    That is half the tokens of the sentences as written, and finds better neighbours. The abstract's other
    sentences fill any room that is left.
    """
    title = " ".join(each.text for each in mined.sentences if each.field == "title")
    rest = [each for each in mined.sentences if each.field == "abstract"]
    sentences = [*(mined.sentences[position] for position in key), *rest]
    words = dict.fromkeys(word for each in sentences if each.field != "title" for word in each.words)
    return ". ".join(filter(None, [title, " ".join(words)]))


def embed(texts: Sequence[str], name: str) -> NDArray[np.float16]:
    """A unit vector for each text. One text a call: with 8-bit weights, a vector depends on its batch."""
    encoder = _encoder(name)
    if not texts:
        return np.empty((0, len(encoder.vector(""))), np.float16)
    return np.array([encoder.vector(text) for text in texts], np.float16)


class _Encoder:
    def __init__(self, tokenizer: Path, model: Path) -> None:
        # Its official builds report to Microsoft unless this is set first. The call below is for Windows.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        onnxruntime.disable_telemetry_events()
        self.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.inputs = [each.name for each in self.session.get_inputs()]
        self.tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.truncation = Truncation(max_length=MOST_TOKENS)

    def vector(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self.tokenizer.encode(text, padding=None, truncation=self.truncation).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self.session.run(None, {name: given[name] for name in self.inputs})[0]
        # A model gives either a vector for each token or one that is already pooled.
        pooled = output.reshape(-1, output.shape[-1]).mean(axis=0)
        return np.asarray(pooled / np.linalg.norm(pooled), np.float32)


@cache
def _encoder(name: str) -> _Encoder:
    files = fetch_encoder(name)
    try:
        encoder = _Encoder(*files)
        encoder.vector("valve")
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise InputError(
            f"{name} can't be run as a sentence encoder: {error}\n"
            "Set `encoder` under [mining] in atlas.toml to a BERT-style ONNX model, or leave it empty."
        ) from error
    return encoder
