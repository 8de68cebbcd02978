"""Carries out in Spark what Twinlake asks over a socket, one line of JSON at a time."""

import json
import os
import queue
import socket
import sys
import threading

import pyspark
from pyspark.sql import SparkSession

ICEBERG = "org/apache/iceberg/spark/SparkCatalog.class"


class Relay:
    def survey(self):
        pyspark.SparkContext._ensure_initialized()
        jvm = pyspark.SparkContext._jvm
        loader = jvm.Thread.currentThread().getContextClassLoader()
        return {
            "spark": pyspark.__version__,
            "scala": jvm.scala.util.Properties.versionNumberString(),
            "hasIceberg": loader.getResource(ICEBERG) is not None,
        }

    def start(self, settings):
        self.spark = SparkSession.builder.config(map=settings).getOrCreate()

    def rows(self, sql):
        return [row.asDict(True) for row in self.spark.sql(sql).collect()]

    def shape(self, sql):
        return self.spark.sql(sql).schema.jsonValue()

    def exists(self, table):
        return self.spark.catalog.tableExists(table)

    def listing(self, folder):
        files = self.spark.read.format("binaryFile").load(folder, recursiveFileLookup=True)
        return [row.asDict() for row in files.selectExpr("path", "_metadata.file_path AS uri").collect()]

    def text(self, view, files, columns):
        self.spark.read.text(files).selectExpr(columns).createOrReplaceTempView(view)

    def keep(self, view, sql):
        # A view made in SQL is analysed anew for each use, and then misses its cache.
        self.spark.sql(sql).cache().createOrReplaceTempView(view)

    def infer(self, sql, options):
        # Python's own reader would pass every line through a Python worker.
        as_text = getattr(self.spark.sql(sql)._jdf, "as")
        lines = as_text(self.spark._jvm.org.apache.spark.sql.Encoders.STRING())
        return json.loads(self.spark.read.options(**options)._jreader.json(lines).schema().json())

    def write(self, sql, folder, by):
        writer = self.spark.sql(sql).write.mode("overwrite").partitionBy(by)
        writer.option("partitionOverwriteMode", "dynamic").json(folder)

    def stop(self):
        self.spark.stop()


def listen(link, requests):
    try:
        for line in link.makefile(encoding="utf-8"):
            requests.put(json.loads(line))
    finally:
        # Twinlake has gone, and a job that nobody waits for must not commit.
        os._exit(0)


def cause_of(fault):
    error = getattr(fault, "java_exception", None)
    if error is None:
        return str(fault)
    outermost = error.toString().splitlines()[0]
    while error.getCause() is not None:
        error = error.getCause()
    return error.toString() if "Job aborted" in outermost else outermost


def main():
    link = socket.socket(socket.AF_UNIX)
    link.connect(sys.argv[1])
    requests = queue.Queue()
    threading.Thread(target=listen, args=(link, requests), daemon=True).start()
    relay = Relay()
    while True:
        name, *given = requests.get()
        try:
            reply = {"answer": getattr(relay, name)(*given)}
        except Exception as fault:
            reply = {"fault": cause_of(fault)}
        link.sendall(json.dumps(reply, default=str).encode() + b"\n")


main()
