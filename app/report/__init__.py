"""The landscape report: one HTML file that works offline and prints well."""

from patent_atlas.app.report.page import write_report

__all__ = ["write_report"]
