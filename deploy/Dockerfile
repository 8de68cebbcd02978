# From the root of the checkout:
#   docker build -f deploy/Dockerfile -t twinlake .
#   docker build -f deploy/Dockerfile -t twinlake-spark --target twinlake-spark .

# Debian, since the native addons need glibc.
ARG NODE_IMAGE=node:20-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /build
COPY . .
RUN npm ci --ignore-scripts && npm run build
RUN node scripts/prune-for-image.js
RUN mkdir bin && ln -s ../dist/twinlake.js bin/twinlake

FROM ${NODE_IMAGE} AS spark
WORKDIR /build
COPY scripts/install-spark.js install-spark.mjs
RUN node install-spark.mjs spark

# Everything belongs to root, and nothing is written outside /tmp.
FROM ${NODE_IMAGE} AS runtime
WORKDIR /app
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/package.json /build/LICENSE ./
COPY --from=build /build/bin bin
COPY --from=build /build/dist dist
ENV NODE_ENV=production HOME=/tmp PATH=/app/bin:${PATH}
WORKDIR /tmp
EXPOSE 8080
ENTRYPOINT ["twinlake"]
CMD ["--help"]

FROM runtime AS twinlake-spark
RUN apt-get update && apt-get install -y --no-install-recommends openjdk-17-jre-headless python3 procps && rm -rf /var/lib/apt/lists/*
COPY --from=spark /build/spark /opt/spark
ENV SPARK_HOME=/opt/spark
USER 1000:1000

FROM runtime AS twinlake
USER 1000:1000
