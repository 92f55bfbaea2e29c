"""Chinese patent text: sentences, words, term candidates and SAO triples, by rules over jieba's tags."""
