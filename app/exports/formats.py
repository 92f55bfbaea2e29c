"""What can be exported."""

from typing import Literal

ExportFormat = Literal["csv", "parquet", "xlsx", "graphml", "gexf", "vosviewer", "report"]
NetworkName = Literal["terms", "clusters", "roadmap", "classes", "applicants", "citations"]
