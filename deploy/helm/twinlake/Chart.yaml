apiVersion: v2
name: twinlake
description: Finds duplicate tables in a data lake. It uses your Kafka and PostgreSQL.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
