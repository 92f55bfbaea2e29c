"""Distinctive terms, names and SAO labels for any groups of patents."""
