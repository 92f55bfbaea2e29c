"""Named Cypher queries, one a file, in a folder for each subject."""
