services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      # An empty line in .env would otherwise hide the image's paths, and put the data outside the volume.
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/calledshot.db}
      HEALTH_FILE: /tmp/calledshot-health.json
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
