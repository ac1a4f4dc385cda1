"""Build the installers into dist/. `./run package` calls this."""

import argparse
import hashlib
import os
import shutil
import subprocess
from pathlib import Path

from conda_pack import CondaEnv, CondaPackException, File
from conda_packages import installed_packages, with_dependencies, write_licences
from debian_policy import follow_debian_policy, maintainer
from pruning import PACKAGES, needed_by, needed_files, strip_symbols
from source_offer import write_source_offer

HERE = Path(__file__).parent
RUNTIME = Path("lib/bitpress/runtime")  # core/installation.cpp looks for the Python here
MOST_BYTES = 500_000_000
# No file of theirs is shipped: two are compiled in, and the last has libfreetype6's licence.
ONLY_LICENCE = ("nlohmann_json", "cli11", "freetype")
# `./run` has put a newer one in place of what the package cache holds.
REPLACED = "lib/libonnxruntime.so.1"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def install_programs(build: Path, tree: Path) -> list[Path]:
    """Returns the programs and libraries, which now look for others in the runtime."""
    for component in ("programs", "resources"):
        run("cmake", "--install", build, "--prefix", tree, "--component", component, "--strip")
    binaries = [file for file in tree.rglob("*") if needed_by(file)]
    for file in binaries:
        folders = (tree / RUNTIME / "lib", tree / RUNTIME.parent)
        search = ":".join(f"$ORIGIN/{os.path.relpath(to, file.parent)}" for to in folders)
        # RPATH, unlike RUNPATH, wins over an LD_LIBRARY_PATH with the user's own Qt or LibTorch.
        run(os.environ["PATCHELF"], "--force-rpath", "--set-rpath", search, file)
    return binaries


def pruned_runtime(prefix: Path, binaries: list[Path], documents: Path) -> CondaEnv:
    try:
        whole = CondaEnv.from_prefix(str(prefix), on_missing_cache="raise")
    except CondaPackException as error:
        raise SystemExit(f"{error}\nRemove {prefix}, and run this again.") from error
    installed = installed_packages(prefix)
    packages = with_dependencies(PACKAGES, installed)
    needed = needed_files(prefix, packages, binaries) - {REPLACED}
    shipped = [package for package in packages if package.files & needed]
    shipped.append(installed["onnxruntime"])
    write_licences(
        [*shipped, *(installed[name] for name in ONLY_LICENCE)], documents / "third-party"
    )
    write_source_offer(shipped, documents / "source")
    files = [file for file in whole.files if file.target in needed]
    return CondaEnv(str(prefix), [*files, File(str(prefix / REPLACED), REPLACED, is_conda=False)])


def pack(runtime: CondaEnv, tree: Path, final_place: Path | None) -> None:
    """Most files become hard links into the package cache, and so must never be changed."""
    place = None if final_place is None else str(final_place)
    runtime.pack(str(tree / RUNTIME), format="no-archive", dest_prefix=place, force=True)
    # Without an archive, conda-pack swallows its errors, and leaves an empty temporary file.
    for file in runtime.files:
        if not os.path.lexists(tree / RUNTIME / file.target):
            raise SystemExit(f"conda-pack did not write {file.target}. Is the disk full?")
    for pattern in ("bin/*activate*", "tmp*"):
        for needless in (tree / RUNTIME).glob(pattern):
            needless.unlink()
    for module in (tree / RUNTIME).glob("bin/*.py"):
        module.chmod(0o644)  # it writes them for their owner alone
    strip_symbols(tree / RUNTIME)


def compile_python(prefix: Path, tree: Path) -> None:
    """The .deb does this in postinst. Without these every start would compile PyTorch."""
    options = ("-qq", "-j0", "--invalidation-mode", "checked-hash", "-s", str(tree))
    libraries = next(path for path in (tree / RUNTIME).glob("lib/python3.*") if path.is_dir())
    # A few files are templates or for later Pythons, so its exit code says nothing.
    command = [str(prefix / "bin/python"), "-m", "compileall", *options, str(libraries.resolve())]
    subprocess.run(command, check=False)
    if not any(libraries.glob("site-packages/torch/__pycache__/*.pyc")):
        raise SystemExit(f"Nothing in {libraries} was compiled.")


def run_cpack(generator: str, tree: Path, version: str, output: Path) -> None:
    settings = {"BITPRESS_TREE": str(tree), "BITPRESS_VERSION": version}
    settings["BITPRESS_MAINTAINER"] = maintainer()
    command = ["cpack", "-G", generator, "--config", str(HERE / "CPack.cmake"), "-B", str(output)]
    subprocess.run(command, env=os.environ | settings, check=True, stdout=subprocess.DEVNULL)


def publish(installers: list[Path], dist: Path) -> None:
    lines = []
    for installer in installers:
        size = installer.stat().st_size
        if size >= MOST_BYTES:
            raise SystemExit(
                f"{installer} takes {size / 1e6:.0f} MB. Leave out more in pruning.py."
            )
        digest = hashlib.sha256(installer.read_bytes()).hexdigest()
        lines.append(f"{digest}  {installer.name}\n")
    dist.mkdir(exist_ok=True)
    for installer in installers:
        print(f"{installer.stat().st_size / 1e6:4.0f} MB  {dist / installer.name}")
        installer.chmod(0o755 if installer.suffix == ".sh" else 0o644)  # CPack lets anybody write
        shutil.move(installer, dist / installer.name)
    (dist / "SHA256SUMS").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run package", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    build = parser.parse_args().build
    prefix, work = Path(os.environ["BITPRESS_PREFIX"]), build.parent / "package"
    shutil.rmtree(work, ignore_errors=True)
    os.umask(0o022)
    movable, system = work / "movable", work / "system/usr"

    print("Collecting the programs and their runtime", flush=True)
    binaries = install_programs(build, movable)
    runtime = pruned_runtime(prefix, binaries, movable / "share/doc/bitpress")
    shutil.copytree(movable, system, symlinks=True, copy_function=os.link)
    pack(runtime, movable, None)
    pack(runtime, system, "/usr" / RUNTIME)
    compile_python(prefix, movable)
    for script in ("bin/bitpress-uninstall", "lib/bitpress/set-up"):
        shutil.copy(HERE / "linux" / Path(script).name, movable / script)

    version = subprocess.check_output([build / "bin/bitpress-cli", "--version"], text=True)
    version = version.split()[-1]
    follow_debian_policy(system, version)
    for generator, tree in (("STGZ", movable), ("DEB", system.parent)):
        print(f"Compressing for {generator}", flush=True)
        run_cpack(generator, tree, version, work)
    publish([*work.glob("*.sh"), *work.glob("*.deb")], HERE.parent / "dist")
    shutil.rmtree(work)


if __name__ == "__main__":
    main()
