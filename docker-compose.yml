# Neo4j with its Browser, and the app. Both passwords come from the environment or a .env file.
# See docs/server.md.
name: patent-atlas

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters, without a slash}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      retries: 12
      start_period: 30s

  app:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters, without a slash}
      PATENT_ATLAS_APP_PASSWORD: ${PATENT_ATLAS_APP_PASSWORD:?Set PATENT_ATLAS_APP_PASSWORD, which guards the app}
    ports:
      - 127.0.0.1:8501:8501
    volumes:
      - atlas:/atlas
      - cache:/cache

volumes:
  atlas:
  cache:
  neo4j-data:
  neo4j-logs:
