name: doubloon

x-service: &service
  restart: unless-stopped
  # Longer than the 8 seconds that Doubloon gives its own processes to stop.
  stop_grace_period: 20s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one rotates its files.
  logging: {driver: local}

x-doubloon: &doubloon
  <<: *service
  build: {context: .., dockerfile: docker/Dockerfile}
  init: true
  volumes: ["archive:/archive"]
  depends_on:
    valkey: {condition: service_healthy}

x-settings: &settings
  DOUBLOON_REDIS_URL: redis://valkey:6379
  DOUBLOON_ARCHIVE_DIR: /archive
  DOUBLOON_LOG_LEVEL: ${DOUBLOON_LOG_LEVEL:-info}
  DOUBLOON_WEBHOOK_NETWORKS: ${DOUBLOON_WEBHOOK_NETWORKS:-}

x-checks: &checks
  interval: 10s
  timeout: 8s
  start_period: 60s

services:
  proxy:
    <<: *service
    image: nginx:1.30-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -c, /etc/nginx/nginx.conf, -g, "daemon off;"]
    stop_signal: SIGQUIT
    ports: ["${DOUBLOON_PUBLISH:-127.0.0.1:8000}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro,z"]
    networks: [web]
    depends_on: [api]
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -Y, "off", -O, "-", "http://127.0.0.1:8080/healthz"]

  api:
    <<: *doubloon
    command: [serve]
    environment:
      <<: *settings
      DOUBLOON_AI_WORKERS: 0
      DOUBLOON_ACCESS_KEY: ${DOUBLOON_ACCESS_KEY:-}
      DOUBLOON_RATE_LIMITS: ${DOUBLOON_RATE_LIMITS:-}
      # Docker's networks are in these ranges. Requests from outside come only through the proxy.
      DOUBLOON_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    networks: [web, store]
    # The check's command is the image's own, which requests /readyz.
    healthcheck: *checks

  worker:
    <<: *doubloon
    command: [worker]
    environment:
      <<: *settings
      DOUBLOON_ARCHIVE_AFTER_DAYS: ${DOUBLOON_ARCHIVE_AFTER_DAYS:-}
    networks: [store, outbound]
    healthcheck:
      <<: *checks
      test: [CMD, doubloon, worker, --check]

  valkey:
    <<: *service
    image: valkey/valkey:9.1-alpine
    user: valkey
    # Without an RDB preamble, the append-only files load in any version of Valkey or Redis.
    command: >-
      sh /start-valkey.sh /data
      valkey-server --bind 0.0.0.0 --port 6379 --protected-mode no
      --appendonly yes --appendfsync always --aof-use-rdb-preamble no --save ""
      --maxmemory-policy noeviction
    environment:
      DOUBLOON_STORE_MEMORY_MB: ${DOUBLOON_STORE_MEMORY_MB:-}
    volumes: ["store:/data", "./start-valkey.sh:/start-valkey.sh:ro,z"]
    networks: [store]
    healthcheck:
      <<: *checks
      # Valkey answers with an error until it has loaded its data, which can take minutes.
      test: [CMD, valkey-cli, -e, -h, 127.0.0.1, -p, "6379", ping]
      start_period: 10m

networks:
  web:
  # The workers call webhooks, and the store's network has no way out.
  outbound:
  store:
    internal: true
    # Valkey has no password, so the host and its users get no address on this network.
    driver_opts: {com.docker.network.bridge.inhibit_ipv4: "true"}

volumes:
  store:
  archive:
