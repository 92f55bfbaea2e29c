"""The technology roadmap: how topics are born, split, merge and end."""
