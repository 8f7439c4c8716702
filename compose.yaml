# For a whole faculty: `docker compose up --build`. See docs/classroom.md.
services:
  demos:
    build: .
    command: ["--workers", "1", "--prefix", "${PREFIX:-}"]
    environment:
      PRML_NOTES_URL: ${PRML_NOTES_URL:-}
      PRML_CLASSES: redis://classes
    depends_on:
      - classes
    deploy:
      replicas: ${REPLICAS:-4}
    restart: unless-stopped

  # What the replicas share of each live class. It has no port outside this network.
  classes:
    image: valkey/valkey:8-alpine
    command: ["valkey-server", "--appendonly", "yes"]
    volumes:
      - classes:/data
    restart: unless-stopped

  proxy:
    image: nginx:1.28-alpine
    ports:
      - "${PORT:-5006}:80"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      demos:
        condition: service_healthy
        restart: true
    restart: unless-stopped

volumes:
  classes:
