# Twinlake on Kafka and PostgreSQL, to try it on one machine. docs/deploying.md explains it.
name: twinlake

x-twinlake: &twinlake # The service lake builds it.
  image: twinlake:latest
  pull_policy: never
  init: true
  read_only: true
  # Spark unpacks native libraries there.
  tmpfs: ['/tmp:exec,mode=1777']
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  environment:
    TWINLAKE_CONFIG: /etc/twinlake/twinlake.yaml
    TWINLAKE_KAFKA: kafka:9092
    TWINLAKE_DATABASE: postgres://twinlake:${POSTGRES_PASSWORD:-twinlake}@postgres:5432/twinlake
    TWINLAKE_ADMIN_TOKEN: ${TWINLAKE_ADMIN_TOKEN:-local-admin}
    TWINLAKE_INGEST_TOKEN: ${TWINLAKE_INGEST_TOKEN:-local-ingest}
    TWINLAKE_TOKEN: ${TWINLAKE_INGEST_TOKEN:-local-ingest}
  volumes:
    - ./deploy/compose/twinlake.yaml:/etc/twinlake/twinlake.yaml:ro
    - lake:/lake

x-service: &service
  <<: *twinlake
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    kafka: { condition: service_healthy }
    postgres: { condition: service_healthy }
    lake: { condition: service_completed_successfully }
  healthcheck:
    test:
      [
        CMD,
        node,
        -e,
        "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))",
      ]
    interval: 5s
    timeout: 10s
    start_period: 2m

services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:9092,HOST://:29092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:29092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ['127.0.0.1:29092:29092']
    volumes: ['kafka:/var/lib/kafka/data']
    restart: unless-stopped
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, 'localhost:9092']
      interval: 15s
      timeout: 30s
      start_period: 2m

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: twinlake
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-twinlake}
    volumes: ['postgres:/var/lib/postgresql/data']
    restart: unless-stopped
    healthcheck:
      # Over TCP, which is closed while the image makes its database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=twinlake]
      interval: 5s
      start_period: 1m

  # A new volume is root's. Twinlake, Hive and Trino all run as user 1000.
  lake:
    image: twinlake:latest
    build: { context: ., dockerfile: deploy/Dockerfile, target: twinlake }
    pull_policy: build
    user: root
    entrypoint: [chown, '1000:1000', /lake]
    command: []
    volumes: ['lake:/lake']

  ingest:
    <<: *service
    command: [serve, --role=ingest, --host=0.0.0.0]
    ports: ['127.0.0.1:8081:8080']
  detector:
    <<: *service
    command: [serve, --role=detector, --host=0.0.0.0]
  verifier:
    <<: *service
    command: [serve, --role=verifier, --host=0.0.0.0]
    # Checks spill to disk, which a tmpfs is not.
    tmpfs: []
    volumes:
      - ./deploy/compose/twinlake.yaml:/etc/twinlake/twinlake.yaml:ro
      - lake:/lake
      - /tmp
  notifier:
    <<: *service
    command: [serve, --role=notifier, --host=0.0.0.0]
  api:
    <<: *service
    command: [serve, --role=api, --host=0.0.0.0]
    ports: ['127.0.0.1:8080:8080']

  demo:
    <<: *twinlake
    command: [demo, '--to=http://ingest:8080']
    depends_on:
      ingest: { condition: service_healthy }

  metastore:
    profiles: [lakehouse]
    # Hive 4 no longer answers the calls of Spark's client.
    image: apache/hive:3.1.3
    # The image would make its Derby database again at each start, and fail.
    entrypoint:
      [bash, -c, '[ -d /lake/metastore ] && export IS_RESUME=true; exec bash /entrypoint.sh']
    environment:
      SERVICE_NAME: metastore
      SERVICE_OPTS: >-
        -Dhive.metastore.warehouse.dir=file:///lake/warehouse
        -Djavax.jdo.option.ConnectionURL=jdbc:derby:/lake/metastore;create=true
    volumes: ['lake:/lake']
    depends_on:
      lake: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/9083']
      interval: 5s
      start_period: 3m

  trino:
    profiles: [lakehouse]
    image: trinodb/trino:434
    ports: ['127.0.0.1:8082:8080']
    volumes:
      - ./deploy/compose/iceberg.properties:/etc/trino/catalog/iceberg.properties:ro
      - ./deploy/trino:/queries:ro
      - lake:/lake
    depends_on:
      metastore: { condition: service_healthy }

  promote:
    <<: *twinlake
    profiles: [lakehouse]
    image: twinlake-spark:latest
    build: { context: ., dockerfile: deploy/Dockerfile, target: twinlake-spark }
    pull_policy: build
    # The notifier writes the demo's history a few seconds after the feed.
    entrypoint:
      [
        sh,
        -c,
        'until [ -d /lake/bronze/twinlake/finding_events ]; do sleep 1; done; exec twinlake "$$@"',
        sh,
      ]
    command: [promote-history]
    depends_on:
      metastore: { condition: service_healthy }
      demo: { condition: service_completed_successfully }

  crawl:
    <<: *twinlake
    profiles: [lakehouse]
    command: [send, 'thrift://metastore:9083', '--to=http://ingest:8080']
    depends_on:
      promote: { condition: service_completed_successfully }

volumes:
  kafka:
  postgres:
  lake:
