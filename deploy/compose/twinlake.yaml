# The configuration of every service in docker-compose.yml.
auth:
  tokens:
    - { token: '${TWINLAKE_ADMIN_TOKEN}', role: admin }
    - { token: '${TWINLAKE_INGEST_TOKEN}', role: ingest }
log: { level: info }
verify: { locations: [/lake] }
history: { location: /lake/bronze/twinlake, every: 10s }
promote: { metastore: 'thrift://metastore:9083', warehouse: /lake/warehouse }
