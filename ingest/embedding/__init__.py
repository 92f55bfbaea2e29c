"""Key sentences, and their vectors from a sentence encoder."""
