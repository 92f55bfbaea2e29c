"""From files to records, patents, sentences, SAO triples and terms. Knows no Cypher."""
