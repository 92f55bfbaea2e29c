"""Getting a Neo4j to talk to: the private server, or the user's own."""
