"""Text mining: sentences, SAO triples and term candidates."""
