# A single node that follows a PostgreSQL database. See docs/docker.md.
name: serai

services:
  postgres:
    image: postgres:18
    command: [postgres, -c, wal_level=logical, -c, max_slot_wal_keep_size=10GB]
    environment:
      POSTGRES_DB: shop
      POSTGRES_PASSWORD: &shop-password ${SHOP_PASSWORD:?choose a password for PostgreSQL}
    volumes:
      - shop:/var/lib/postgresql
      - ./shop.sql:/docker-entrypoint-initdb.d/shop.sql:ro
    healthcheck:
      # While it loads the sample, the server takes no connections by TCP.
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      start_period: 1m
    restart: unless-stopped

  serai:
    build: &build
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      SERAI_ADMIN_PASSWORD: &admin-password ${SERAI_ADMIN_PASSWORD:?choose a password for admin}
      SHOP_PASSWORD: *shop-password
    ports:
      - 127.0.0.1:5480:5480
      - 127.0.0.1:8480:8480
    volumes:
      - data:/var/lib/serai
    depends_on:
      postgres:
        condition: service_healthy
    mem_limit: ${SERAI_MEMORY:-2g}
    stop_grace_period: 1m
    restart: unless-stopped

  # Makes the source and the view unless they exist, and ends.
  setup:
    build: *build
    command: [sql, --host, serai, -f, /setup.sql]
    environment:
      SERAI_ADMIN_PASSWORD: *admin-password
    volumes:
      - ./setup.sql:/setup.sql:ro
    depends_on:
      serai:
        condition: service_healthy
    healthcheck:
      disable: true

volumes:
  shop:
  data:
