"""Plotly figures for the report and the app: pure functions from tables to figures."""
