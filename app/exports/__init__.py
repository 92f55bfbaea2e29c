"""Tables for BI tools, the workbook and network files, all read from the graph."""
