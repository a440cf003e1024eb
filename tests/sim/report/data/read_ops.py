"""Prints, as JSON, what tt-perf-report and ttnn-visualizer make of ops_perf_results.csv and npe.json in this folder."""

import contextlib
import csv
import json
import sys

from tt_perf_report import perf_report
from ttnn_visualizer import npe_index
from ttnn_visualizer.csv_queries import OpsPerformanceReportQueries
from ttnn_visualizer.models import Instance

with contextlib.redirect_stdout(sys.stderr):
    sys.argv = ["tt-perf-report", "ops_perf_results.csv", "--csv", "report.csv", "--no-stacked-report"]
    perf_report.main()
    shown = OpsPerformanceReportQueries.generate_report_strict(Instance(instance_id="test", performance_path="."))

index = npe_index.ensure_index("npe.json")
summary = npe_index.read_summary(index)
windows = [npe_index.read_window(index, step) for step in range(summary["n_timesteps"])]
transfers = {transfer["id"]: transfer for window in windows for transfer in window["transfers"]}
with open("report.csv", encoding="utf-8", newline="") as report:
    found = {
        "perf_report": list(csv.DictReader(report)),
        "visualizer": [row["op_code"] for row in shown["report"]],
        "arch": summary["common_info"]["arch"],
        "bytes_read": sum(each["total_bytes"] for each in transfers.values() if each["noc_event_type"] == "READ"),
        "zones": sorted({zone["id"] for risc in summary["zones"] for zone in risc["zones"]}),
    }
print(json.dumps(found))
