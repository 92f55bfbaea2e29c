"""Topics: what the field is made of."""
