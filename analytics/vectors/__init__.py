"""Patent vectors, similar patents, SAO groups and the map."""
