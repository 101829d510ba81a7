"""Writes the simulated trial files of docs/example.md into the directory `simulated` beside this script.

Each trial is a TVA race between two exponential encoding times. The script needs only the standard library.
"""

import csv
import itertools
import math
import random
from pathlib import Path

SEED = 1
PARTICIPANT_COUNT = 12
SOAS_MS = (-90, -60, -30, 0, 30, 60, 90)
REPETITION_COUNT = 12  # per SOA and condition
PRACTICE_TRIAL_COUNT = 12
LAPSE_RATE = 0.02
PRACTICE_LAPSE_RATE = 0.4
MEDIAN_WEIGHT_BY_SALIENCE = {"neutral": 0.5, "salient": 0.6}
MEDIAN_CAPACITY_HZ_BY_LOAD = {"low": 60, "high": 45}
# SDs of logit(w) and of log(C).
PARTICIPANT_SD = 0.2
CONDITION_SD = 0.1


def draw_parameters(rng):
    """Returns one participant's (weight, capacity_hz), keyed by (salience, load)."""
    weight_offset, capacity_offset = rng.gauss(0, PARTICIPANT_SD), rng.gauss(0, PARTICIPANT_SD)
    parameters = {}
    for salience, weight in MEDIAN_WEIGHT_BY_SALIENCE.items():
        for load, capacity_hz in MEDIAN_CAPACITY_HZ_BY_LOAD.items():
            odds = weight / (1 - weight) * math.exp(rng.gauss(weight_offset, CONDITION_SD))
            capacity_factor = math.exp(rng.gauss(capacity_offset, CONDITION_SD))
            parameters[salience, load] = odds / (1 + odds), capacity_hz * capacity_factor
    return parameters


def draw_response(rng, weight, capacity_hz, soa_ms, lapse_rate):
    """Returns the key: "p" if the probe is reported first, else "r". The probe leads if soa_ms < 0."""
    if rng.random() < lapse_rate:
        return rng.choice("pr")
    probe_time = soa_ms / 1000 + rng.expovariate(capacity_hz * weight)
    reference_time = rng.expovariate(capacity_hz * (1 - weight))
    return "p" if probe_time < reference_time else "r"


def write_participant(rng, path):
    """Writes a practice block and a main block, each in random order, to the CSV file at path."""
    parameters = draw_parameters(rng)
    cells = list(itertools.product(parameters, SOAS_MS))
    blocks = (
        ("practice", rng.sample(cells, PRACTICE_TRIAL_COUNT), PRACTICE_LAPSE_RATE),
        ("main", rng.sample(cells * REPETITION_COUNT, len(cells) * REPETITION_COUNT), LAPSE_RATE),
    )
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["block", "trial", "salience", "load", "soa_ms", "response"])
        for block, trials, lapse_rate in blocks:
            for trial_number, (condition, soa_ms) in enumerate(trials, start=1):
                response = draw_response(rng, *parameters[condition], soa_ms, lapse_rate)
                writer.writerow([block, trial_number, *condition, soa_ms, response])


def main():
    rng = random.Random(SEED)
    output_directory = Path(__file__).parent / "simulated"
    output_directory.mkdir(exist_ok=True)
    for participant_number in range(1, PARTICIPANT_COUNT + 1):
        write_participant(rng, output_directory / f"sim{participant_number:02}.csv")


if __name__ == "__main__":
    main()
