"""The long forms of the safety tests, whose short forms `./run test` has."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from fuzzing import fuzz

sys.path.insert(0, str(Path(__file__).parents[1] / "acceptance"))

from table import Table

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "build/release/tests/fixtures"
# The window's suites that start jobs. The others mostly wait for Python.
THREADED_SUITES = ("WindowTest", "RunsTest", "AnalysisTest", "CompareTest")
STRESS_SEEDS = 3
SWEEP_SEEDS = 20


def build(preset, *targets):
    """Returns the folder of its programs."""
    subprocess.run(["cmake", "--preset", preset], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", "--preset", preset, "--target", *targets], check=True)
    return ROOT / "build" / preset / "bin"


def symbolizer():
    """The sanitizers accept addr2line only under its plain name."""
    link = ROOT / "build/addr2line"
    link.unlink(missing_ok=True)
    link.symlink_to(Path(os.environ["BITPRESS_PREFIX"], "bin/x86_64-conda-linux-gnu-addr2line"))
    return f"external_symbolizer_path={link}:allow_addr2line=1"


def passes(command, **settings):
    return subprocess.run(command, env=os.environ | settings, check=False).returncode == 0


def run_pytest(table, what, *files, **settings):
    programs = str(build("release", "all"))
    command = [sys.executable, "-m", "pytest", "-q", *(ROOT / "tests/cli" / file for file in files)]
    table.holds(what, passes(command, BITPRESS_BIN=programs, **settings))


def stress_properties(options, table):
    what = f"{options.seeds} random models and recipes"
    run_pytest(table, what, "test_properties.py", BITPRESS_SEEDS=str(options.seeds))


def stress_lowerings(options, table):
    what = f"every lowering, {SWEEP_SEEDS} seeds"
    run_pytest(table, what, "test_lowering.py", BITPRESS_SWEEP_SEEDS=str(SWEEP_SEEDS))


def stress_faults(options, table):
    files = ("test_faults.py", "test_disturbances.py")
    run_pytest(table, "every fault at every step", *files, BITPRESS_FAULT_STRIDE="1")


def stress_threads(options, table):
    program = build("threads", "window_tests") / "window_tests"
    settings = {
        "QT_QPA_PLATFORM": "offscreen",
        "QTEST_FUNCTION_TIMEOUT": "3600000",
        # The sanitizer cannot see OpenMP's barriers, nor the locks inside Qt and LibTorch.
        "OMP_NUM_THREADS": "1",
        "TSAN_OPTIONS": f"ignore_noninstrumented_modules=1:{symbolizer()}",
    }
    for seed in range(STRESS_SEEDS):
        passed = passes([program, "StressTest"], BITPRESS_SEED=str(seed), **settings)
        table.holds(f"200 random steps, seed {seed}", passed)
    for suite in THREADED_SUITES:
        table.holds(suite, passes([program, suite], **settings))


def stress_parsers(options, table):
    program = build("fuzz", "fuzz_parsers") / "fuzz_parsers"
    targets = options.target or sorted(path.name for path in (FIXTURES / "seeds").iterdir())
    fuzz(program, FIXTURES, targets, round(options.minutes * 60), symbolizer(), table)


PARTS = {
    "properties": stress_properties,
    "lowerings": stress_lowerings,
    "faults": stress_faults,
    "threads": stress_threads,
    "parsers": stress_parsers,
}


def main():
    parser = argparse.ArgumentParser(prog="./run stress", description=__doc__)
    parser.add_argument("name", nargs="*", help=f"of: {', '.join(PARTS)} (default: all)")
    parser.add_argument("--minutes", type=float, default=10, help="of fuzzing for each parser")
    parser.add_argument("--target", action="append", help="one parser; may be repeated")
    parser.add_argument("--seeds", type=int, default=300, help="how many random models")
    options = parser.parse_args()
    if unknown := set(options.name) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from: {', '.join(PARTS)}")

    subprocess.run([sys.executable, ROOT / "tests/support/make_fixtures.py", FIXTURES], check=True)
    os.environ["BITPRESS_FIXTURES"] = str(FIXTURES)
    table = Table(width=24)
    for name in options.name or PARTS:
        PARTS[name](options, table.section(name))
    return table.finish()


if __name__ == "__main__":
    sys.exit(main())
