# For a whole faculty: `docker compose up --build`. See docs/classroom.md.
services:
  demos:
    build: .
    command: ["--workers", "1", "--prefix", "${PREFIX:-}"]
    environment:
      PRML_NOTES_URL: ${PRML_NOTES_URL:-}
    deploy:
      replicas: ${REPLICAS:-4}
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
