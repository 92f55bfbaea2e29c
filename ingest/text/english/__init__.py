"""English mining: a statistical tagger, then a small grammar of patent prose."""
