"""Installs ttnn, its kernel compiler and a CPU PyTorch in a folder of their own. Needs py-rattler."""

import argparse
import asyncio
import mmap
import platform
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import rattler

CHANNEL = "conda-forge"
PACKAGES = ["python 3.10.*", "pip", "pytorch 2.6.* cpu*", "numpy <2", "libgcc", "libstdcxx", "gmp", "mpc", "mpfr"]
# The only build of sfpi in a package registry is inside this one. The ttnn beside it lacks some kernels.
COMPILER_PACKAGE = "tt-metalium ==0.59.0 py310*"
# The newest release that works with that compiler.
TTNN = "ttnn==0.60.1"
CURRENT_TTNN = "ttnn==0.81.1"
# For the examples of whole models. It brings the clients of Hugging Face's hub and of its weights' format.
TRANSFORMERS = "transformers==4.53.3"

# The compiler finds gmp and mpfr relative to this place.
HOME = Path("libexec/tt-metalium")
COMPILER = HOME / "runtime/sfpi"
SITE_PACKAGES = Path("lib/python3.10/site-packages")
HOOK = Path(__file__).with_name("default_metal_home.py")
# Marks a folder as ours. It is empty until the installation is whole.
STAMP = ".stripesim-ttnn"


async def install_environment(folder: Path) -> None:
    records = await rattler.solve([CHANNEL], PACKAGES, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=sys.stderr.isatty())


async def install_compiler(folder: Path) -> None:
    found = await rattler.Gateway().query([CHANNEL], ["linux-64"], [COMPILER_PACKAGE], recursive=False)
    records = [record for source in found for record in source]
    if not records:
        sys.exit(f"{CHANNEL} has no {COMPILER_PACKAGE}")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        await rattler.install([max(records, key=lambda record: record.build_number)], scratch, show_progress=False)
        # A copy, since the installed files are hard links into the user's package cache.
        shutil.copytree(Path(scratch) / COMPILER, folder / COMPILER, symlinks=True)
    for path in (folder / COMPILER).rglob("*"):
        if path.is_file() and not path.is_symlink():
            keep_shared_pages_writable(path)


def keep_shared_pages_writable(path: Path) -> None:
    """Cures sfpi's crash at start.

    Packaging left a read-only segment on the last page of the writable one that holds .dynamic. The later mapping
    wins, and the dynamic loader then faults.
    """
    load, executable, writable = 1, 1, 2
    segment = struct.Struct("<IIQQQQQQ")
    with path.open("rb") as file:
        header = file.read(64)
        if not header.startswith(b"\x7fELF\x02"):
            return
        (table,) = struct.unpack_from("<Q", header, 32)
        (count,) = struct.unpack_from("<H", header, 56)
        file.seek(table)
        segments = list(segment.iter_unpack(file.read(count * segment.size)))
    last_writable_page = None
    for index, (kind, flags, _, address, _, _, size, _) in enumerate(segments):
        if kind != load:
            continue
        if address // mmap.PAGESIZE == last_writable_page and not flags & (writable | executable):
            with path.open("r+b") as file:
                file.seek(table + index * segment.size + 4)
                file.write(struct.pack("<I", flags | writable))
        last_writable_page = (address + size - 1) // mmap.PAGESIZE if flags & writable else None


def pip_install(folder: Path, *requirements: str) -> None:
    command = [str(folder / "bin/python"), "-I", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*command, "--root-user-action=ignore", "--no-warn-script-location", *requirements], check=True)


def make_home(folder: Path) -> None:
    """Lays out the TT_METAL_HOME that this release needs, and has its Python name it."""
    package = folder / SITE_PACKAGES / "ttnn"
    (package / "runtime/sfpi").symlink_to(folder / COMPILER)
    (folder / HOME / "ttnn").symlink_to(package)
    (folder / HOME / "tt_metal").symlink_to(package / "tt_metal")
    (folder / HOME / "runtime/hw").symlink_to(package / "runtime/hw")
    shutil.copy(HOOK, folder / SITE_PACKAGES)
    (folder / SITE_PACKAGES / HOOK.name).with_suffix(".pth").write_text(f"import {HOOK.stem}\n")


def install_release(folder: Path) -> None:
    asyncio.run(install_environment(folder))
    asyncio.run(install_compiler(folder))
    pip_install(folder, TTNN, TRANSFORMERS)
    make_home(folder)
    subprocess.run(
        [folder / COMPILER / "compiler/bin/riscv32-tt-elf-g++", "-dumpversion"], check=True, stdout=subprocess.DEVNULL
    )


def install_current_release(folder: Path) -> None:
    """It shares the Python and the PyTorch of the folder above."""
    python = folder.parent / "bin/python"
    subprocess.run([python, "-I", "-m", "venv", "--system-site-packages", "--without-pip", folder], check=True)
    pip_install(folder, CURRENT_TTNN)


def ensure(folder: Path, what: str, versions: list[str], install: Callable[[Path], None]) -> None:
    """Installs afresh, unless the folder holds a whole installation of these versions, made in this place."""
    stamp = folder / STAMP
    recipe = ascii([str(folder), *versions])
    if stamp.exists():
        if stamp.read_text() == recipe:
            return
    elif folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} holds other files. Name a new or empty folder.")
    print(f"== Installing {what} in {folder}", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    stamp.write_text("")
    for old in folder.iterdir():
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old)
        elif old != stamp:
            old.unlink()
    install(folder)
    stamp.write_text(recipe)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets bin/python")
    parser.add_argument("--current", action="store_true", help=f"also {CURRENT_TTNN}, with no compiler, in current/")
    options = parser.parse_args()
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        sys.exit("ttnn is built only for Linux on x86-64.")
    folder = options.folder.resolve()
    try:
        versions = [*PACKAGES, COMPILER_PACKAGE, TTNN, TRANSFORMERS]
        ensure(folder, f"{TTNN}, its compiler and PyTorch", versions, install_release)
        if options.current:
            ensure(folder / "current", CURRENT_TTNN, [CURRENT_TTNN], install_current_release)
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run it again to finish.")
    except Exception as error:  # rattler's errors share no other base
        sys.exit(f"Could not install in {folder}: {error}")


if __name__ == "__main__":
    main()
