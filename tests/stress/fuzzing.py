"""Runs libFuzzer on each target. Corpora, logs and findings stay in build/fuzz/TARGET."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

# Bitpress is told that it has less than libFuzzer allows, so that it must refuse in time.
MEGABYTES, MEGABYTES_TOLD = 6000, 3000
SECONDS_FOR_ONE_INPUT = 60  # under the sanitizers, the largest inputs within the limits take 30


def fuzz_one(program, fixtures, target, seconds, symbolizer):
    folder = program.parents[1] / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    settings = {
        "BITPRESS_FUZZ_TARGET": target,
        "BITPRESS_MEMORY": str(MEGABYTES_TOLD),
        "BITPRESS_CACHE": str(folder / "cache"),
        "ASAN_OPTIONS": f"{symbolizer}:handle_abort=1",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    command = [
        *(program, folder / "corpus", fixtures / "seeds" / target),
        *(f"-max_total_time={seconds}", f"-timeout={SECONDS_FOR_ONE_INPUT}"),
        *(f"-rss_limit_mb={MEGABYTES}", f"-artifact_prefix={folder}/"),
        *("-print_final_stats=1", "-print_funcs=0"),
    ]
    with (folder / "log").open("w") as log:
        done = subprocess.run(command, env=os.environ | settings, stderr=log, check=False)
    said = (folder / "log").read_text(errors="replace")
    inputs = re.findall(r"number_of_executed_units: (\d+)", said) or ["?"]
    edges = re.findall(r"cov: (\d+)", said) or ["?"]
    return done.returncode == 0, f"{inputs[-1]}, {edges[-1]}"


def fuzz(program, fixtures, targets, seconds, symbolizer, table):
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        runs = [pool.submit(fuzz_one, program, fixtures, t, seconds, symbolizer) for t in targets]
        for target, run in zip(targets, runs, strict=True):
            table.holds(f"{target}, {seconds} s: inputs tried, edges covered", *run.result())
