"""Records become publications, publications become patents, and names and codes get one spelling."""
