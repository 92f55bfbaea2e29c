import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {"ingest", "graph", "analytics", "app"}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", ["core", "ingest", "graph", "analytics"])
def test_a_layer_imports_only_core_and_itself(layer):
    forbidden = tuple(f"patent_atlas.{other}." for other in LAYERS - {layer})
    forbidden += () if layer == "graph" else ("neo4j.",)
    files = [path for path in (ROOT / layer).rglob("*.py") if path != ROOT / "core" / "__init__.py"]
    assert files
    assert not [
        (path.name, module)
        for path in files
        for module in imported_modules(path)
        if f"{module}.".startswith(forbidden)
    ]
