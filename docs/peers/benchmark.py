"""Compares overlook with the best peer on each data set, and prints a Markdown table.

The score is the smallest bulk ESS among the population means and SDs, from 4 x 2,500 draws, per
CPU second. overlook is charged its whole process, and scored on the median of SEED_COUNT seeds. A peer
is charged warm-up and sampling only. Real data are read from the directory in OVERLOOK_REAL_DATA.
"""
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from joint import get_child_cpu_seconds

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
PROJECT_DIRECTORY = SCRIPT_DIRECTORY.parent.parent
# The smallest ESS varies threefold between seeds on the smallest data set.
SEED_COUNT = 9


class Case(NamedTuple):
    name: str
    peer: str
    flags: tuple[str, ...] = ()
    is_default_model: bool = True


CASES = [
    Case("exp1", "numpyro-noncentred"),
    Case("exp3", "numpyro-noncentred"),
    Case("large", "numpyro-noncentred"),
    Case("schettino-cue", "numpyro-noncentred"),
    Case("linares-av", "stan-mixed"),
    Case("azanon-tactile", "numpyro-noncentred"),
    Case("linares-av", "stan-noncentred", ("--latency",), is_default_model=False),
    Case("notter-simultaneity", "stan-noncentred", is_default_model=False),
    Case("ternary", "stan-noncentred", is_default_model=False),
]


def find_data(name: str) -> Path | None:
    simulated = PROJECT_DIRECTORY / "fit" / "testdata" / f"{name}.csv"
    if simulated.exists():
        return simulated
    real_directory = os.environ.get("OVERLOOK_REAL_DATA")
    return Path(real_directory, name, "counts.csv") if real_directory else None


def measure_overlook(binary: Path, data: Path, case: Case, seed: int) -> float:
    start = get_child_cpu_seconds()
    command = [binary, "fit", data, "--draws", "2500", "--seed", str(seed), "--json", *case.flags]
    estimates = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["estimates"]
    cpu_seconds = get_child_cpu_seconds() - start
    return min(row["ess_bulk"] for row in estimates if row["name"].endswith(("_mean", "_sd"))) / cpu_seconds


def measure_peer(data: Path, case: Case) -> float:
    command = [sys.executable, SCRIPT_DIRECTORY / "joint.py", case.peer, data, *case.flags]
    output = subprocess.check_output(command, text=True)
    return float(re.findall(r"ESS/s ([\d.]+)", output)[0])


def print_table(binary: Path) -> None:
    subprocess.run(["go", "build", "-o", binary, "."], cwd=PROJECT_DIRECTORY, check=True)
    print("| Data | Peer | Peer's score | overlook's score | Ratio |\n|---|---|--:|--:|--:|")
    ratios = []
    for case in CASES:
        data = find_data(case.name)
        if data is None:
            print(f"{case.name} is skipped: OVERLOOK_REAL_DATA is not set", file=sys.stderr)
            continue
        peer_score = measure_peer(data, case)
        score = statistics.median(measure_overlook(binary, data, case, seed) for seed in range(1, SEED_COUNT + 1))
        label = " ".join([case.name, *case.flags])
        print(f"| {label} | {case.peer} | {peer_score:,.1f} | {score:,.0f} | {score / peer_score:.0f}× |", flush=True)
        if case.is_default_model:
            ratios.append(score / peer_score)
    print(f"\nGeometric mean over {len(ratios)} data sets: {statistics.geometric_mean(ratios):.1f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        print_table(Path(directory, "overlook"))
