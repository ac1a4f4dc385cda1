"""Run every formatter, linter and the type checker. `./run lint` calls this."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from clang_tidy import SOURCE_FOLDERS, run_clang_tidy
from translations import translation_faults

ROOT = Path(__file__).parents[1]
ENGINE_FOLDERS = re.compile(r"set\(folders ([^)]*)\)")
INCLUDE = re.compile(r'^#include [<"]([^>"]+)[>"]', re.MULTILINE)
SCRIPTS = (
    *("run", ".ci/run", "packaging/linux/installer-header.sh", "packaging/linux/postinst"),
    *("packaging/linux/set-up", "packaging/linux/bitpress-uninstall", "packaging/linux/prerm"),
)
TORCH_HEADERS = ("ATen/", "c10/", "torch/", "caffe2/", "engine/runtime/aten.h")


def misplaced_includes(files: list[Path]) -> list[str]:
    """Includes that point upward in the engine, or bring Qt into it or Torch into a face."""
    listed = ENGINE_FOLDERS.search((ROOT / "src/engine/CMakeLists.txt").read_text())
    order = listed[1].split() if listed else []
    problems = []
    for file in files:
        parts = file.relative_to(ROOT).parts
        for header in INCLUDE.findall(file.read_text()):
            if parts[:2] == ("src", "engine"):
                allowed = [f"engine/{name}/" for name in order[: order.index(parts[2]) + 1]]
                ours = header.startswith(("engine/", "ui/", "cli/", "bitpress/"))
                wrong = header.startswith("Q") or (ours and not header.startswith(tuple(allowed)))
            else:
                wrong = parts[0] == "src" and header.startswith(TORCH_HEADERS)
            if wrong:
                problems.append(f"{file.relative_to(ROOT)} must not include {header}")
    return problems


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--fix", action="store_true", help="reformat files in place")
    options = parser.parse_args()

    cpp_files = sorted(
        file
        for folder in SOURCE_FOLDERS
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".cpp", ".h")
    )
    problems = misplaced_includes(cpp_files)
    untranslated = translation_faults()
    for problem in problems + untranslated:
        print(problem)

    format_mode = ["-i"] if options.fix else ["--dry-run", "--Werror"]
    results = {
        "includes": not problems,
        "translations": not untranslated,
        "clang-format": succeeds("clang-format", *format_mode, *cpp_files),
        "ruff check": succeeds("ruff", "check", "--no-cache", *(["--fix"] if options.fix else [])),
        "ruff format": succeeds("ruff", "format", "-n", *([] if options.fix else ["--check"])),
        "mypy": succeeds("mypy", "--cache-dir", options.cache / "mypy"),
        "shellcheck": succeeds("shellcheck", *SCRIPTS),
        "clang-tidy": run_clang_tidy(ROOT, options.build, options.cache / "clang-tidy"),
    }
    for name, passed in results.items():
        print(f"{name}: {'ok' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
