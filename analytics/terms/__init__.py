"""Which phrases are technical terms."""
