# From the repository's root: docker build -f docker/Dockerfile -t serai .

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress -pl server -am -Dmaven.test.skip package

FROM eclipse-temurin:17-jre-noble
RUN groupadd --gid 10001 serai \
    && useradd --uid 10001 --gid serai --no-create-home --home-dir /var/lib/serai serai \
    && install -d -o serai -g serai -m 0700 /var/lib/serai
COPY --from=build /src/server/target/serai /opt/serai
ENV PATH=/opt/serai/bin:$PATH
# The archive of classes fits only this JVM and these paths, so it is made in this stage.
RUN serai prepare

USER 10001:10001
VOLUME /var/lib/serai
EXPOSE 5480 8480

# A member of a cluster listens on its container's address, and not on loopback.
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD curl --fail --silent --show-error --noproxy '*' "http://$HOSTNAME:8480/health" || exit 1

# The script replaces itself with the JVM, which so gets SIGTERM.
ENTRYPOINT ["/opt/serai/bin/serai"]
# Without --http-host, a server that listens beyond loopback would answer to any host name.
CMD ["start", "--data", "/var/lib/serai", "--listen", "0.0.0.0", "--http-host", "localhost"]
