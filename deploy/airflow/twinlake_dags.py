"""Runs Twinlake from Airflow, each step in a container of its own. The settings are in twinlake_dags.yaml."""

import os
from datetime import datetime, timedelta, timezone
from pathlib import Path

import yaml
from airflow.providers.docker.operators.docker import DockerOperator
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Param
from docker.types import Mount

SETTINGS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())

SHARED = {
    "start_date": datetime(2026, 1, 1, tzinfo=timezone.utc),
    "catchup": False,
    "max_active_runs": 1,
    # Every command may be repeated: a second run does only what the first left undone.
    "default_args": {"retries": 2, "retry_delay": timedelta(minutes=5)},
    "tags": ["twinlake"],
}

FIRST_DAY = "{{ (dag_run.run_after - macros.timedelta(days=params.look_back_days)) | ds }}"


def twinlake(task_id, arguments, image=SETTINGS["image"], **more):
    config = SETTINGS["config"]
    return DockerOperator(
        task_id=task_id,
        image=image,
        command=[*arguments, "--config", config],
        docker_url=SETTINGS["docker_url"],
        network_mode=SETTINGS["network"],
        mounts=[
            Mount(config, config, type="bind", read_only=True),
            *(Mount(folder, folder, type="bind") for folder in SETTINGS["folders"]),
        ],
        private_environment={name: os.environ[name] for name in SETTINGS["environment"] if name in os.environ},
        mount_tmp_dir=False,
        auto_remove="force",
        **more,
    )


def promote(task_id, arguments):
    return twinlake(task_id, [*arguments, "--from", FIRST_DAY], SETTINGS["spark_image"])


with DAG(
    "twinlake_detect",
    description="Crawl the catalogs, find and check duplicates, and tell their owners",
    schedule=SETTINGS["detect"]["schedule"],
    **SHARED,
):
    detect = twinlake("detect", ["detect", *SETTINGS["detect"]["inputs"]])
    # One catalog that is away must not hold back every digest, and yet the run must show as failed.
    notify = twinlake("notify", ["notify"], trigger_rule="all_done")
    detect >> notify
    [detect, notify] >> EmptyOperator(task_id="done")


with DAG(
    "twinlake_promote",
    description="Merge the last days of Bronze into Silver",
    schedule=SETTINGS["promote"]["schedule"],
    params={
        "look_back_days": Param(7, type="integer", minimum=0, description="Raise it for a first load, or after a pause")
    },
    # Each container has a Spark that takes all of the host's cores.
    max_active_tasks=1,
    **SHARED,
):
    if SETTINGS["promote"]["history"]:
        promote("history", ["promote-history"])
    for entry in SETTINGS["promote"]["tables"]:
        key = entry["key"] if isinstance(entry["key"], str) else ",".join(entry["key"])
        promote(entry["table"], ["promote", entry["bronze"], "--table", entry["table"], "--key", key])
