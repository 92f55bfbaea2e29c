"""The methods: tables in, tables out. Knows no Cypher and no files."""
