# The settings of twinlake_dags.py. Keep both files in one folder of your DAGs.

# The two targets of deploy/Dockerfile.
image: twinlake:latest
spark_image: twinlake-spark:latest

docker_url: unix://var/run/docker.sock
# A Docker network from which PostgreSQL, the catalogs and the lake can be reached.
network: bridge

# Twinlake's configuration, as a path on the Docker host.
config: /etc/twinlake/twinlake.yaml
# Folders of the Docker host, which the containers get under the same paths.
folders: []
# Variables of the Airflow worker that the containers get. They stay out of Airflow's logs and pages.
environment: [TWINLAKE_DATABASE]

detect:
  schedule: '0 6 * * *'
  # Read before the configured catalogs: files of OpenLineage events, or dbt's target folders.
  inputs: []

promote:
  schedule: '0 7 * * *'
  # Whether to promote Twinlake's own history. It needs history.location in the configuration.
  history: true
  # Such as: { bronze: s3://lake/bronze/orders, table: silver.orders, key: [shop, order_id] }
  tables: []
