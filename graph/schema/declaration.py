"""The parts from which the graph is declared."""

from dataclasses import dataclass
from typing import Literal

Type = Literal["string", "integer", "float", "boolean", "date", "bytes", "strings", "integers", "floats"]


@dataclass(frozen=True)
class Property:
    name: str
    type: Type
    meaning: str
    indexed: bool = False
    searchable: bool = False
    """It belongs to its label's full-text index."""


@dataclass(frozen=True)
class Node:
    """A kind of node. Its table is named after its label, with a column for the key and for each property."""

    label: str
    meaning: str
    key: Property
    properties: tuple[Property, ...] = ()
    numbered: bool = False
    """Its key is a rank, so a changed row is another thing, and an analyst's notes must not pass to it."""

    @property
    def name(self) -> str:
        return self.label


@dataclass(frozen=True)
class Relationship:
    """A kind of relationship. Its table, `Start-TYPE-End`, has the nodes' keys in `start` and `end`."""

    start: str
    type: str
    end: str
    meaning: str
    properties: tuple[Property, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.start}-{self.type}-{self.end}"


@dataclass(frozen=True)
class Annotation:
    """Properties that a job writes on another job's nodes. Its table is named and keyed as theirs is."""

    label: str
    properties: tuple[Property, ...]

    @property
    def name(self) -> str:
        return self.label


Part = Node | Relationship | Annotation
