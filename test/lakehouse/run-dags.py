"""Loads and runs the DAGs in Airflow. For want of Docker, each container's command runs as a process."""

import os
import subprocess
import sys

from airflow.models.dagbag import DagBag
from airflow.providers.docker.operators.docker import DockerOperator

node, twinlake, *dag_ids = sys.argv[1:]


def execute(operator, context):
    needed = ["PATH"] + (["SPARK_HOME", "JAVA_HOME"] if "spark" in operator.image else [])
    env = {name: os.environ[name] for name in needed} | operator._private_environment
    done = subprocess.run([node, twinlake, *operator.command], env=env, capture_output=True, text=True)
    with open("ran.txt", "a") as record:
        record.write(f"{operator.task_id}: {done.stdout}{done.stderr}")
    done.check_returncode()


DockerOperator.execute = execute
bag = DagBag(os.environ["AIRFLOW__CORE__DAGS_FOLDER"], include_examples=False)
assert not bag.import_errors, bag.import_errors
assert sorted(bag.dags) == sorted(dag_ids), bag.dags
for dag_id in dag_ids:
    for task in bag.dags[dag_id].tasks:
        task.retries = 0
    assert bag.dags[dag_id].test().state == "success", dag_id
