"""The schema, the private server, and every read from and write to Neo4j."""
