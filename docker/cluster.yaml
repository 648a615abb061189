# Three members on one volume. See docs/docker.md.
name: serai-cluster

x-member: &member
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    SERAI_ADMIN_PASSWORD: ${SERAI_ADMIN_PASSWORD:?choose a password for admin}
  volumes:
    - data:/var/lib/serai
  mem_limit: ${SERAI_MEMORY:-2g}
  stop_grace_period: 1m
  restart: unless-stopped

# The cluster port has no TLS. It stays on this project's own network: do not publish it.
services:
  serai1:
    <<: *member
    hostname: serai1
    command: >-
      start --data /var/lib/serai --listen serai1 --http-host localhost
      --cluster-port 5701 --members serai1:5701,serai2:5701,serai3:5701 --trusted-network
    ports:
      - 127.0.0.1:5481:5480
      - 127.0.0.1:8481:8480

  serai2:
    <<: *member
    hostname: serai2
    command: >-
      start --data /var/lib/serai --listen serai2 --http-host localhost
      --cluster-port 5701 --members serai1:5701,serai2:5701,serai3:5701 --trusted-network
    ports:
      - 127.0.0.1:5482:5480
      - 127.0.0.1:8482:8480

  serai3:
    <<: *member
    hostname: serai3
    command: >-
      start --data /var/lib/serai --listen serai3 --http-host localhost
      --cluster-port 5701 --members serai1:5701,serai2:5701,serai3:5701 --trusted-network
    ports:
      - 127.0.0.1:5483:5480
      - 127.0.0.1:8483:8480

volumes:
  data:
