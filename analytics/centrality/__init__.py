"""Central terms, clusters, classes, applicants and patents, and the main path of the citations."""
