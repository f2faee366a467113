#!/usr/bin/env python3
"""Copies a Linux shared library into a package, with those that it needs and their licences.

The copies get names of their own, so that they never stand in for another version in a game.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Every Linux has these.
SYSTEM = re.compile(r"(libc|libm|libdl|libpthread|librt|libgcc_s|libstdc\+\+|ld-linux.*)\.so")
# Debian's packages of the libraries that the loaders compile in.
COMPILED_IN = ["libtinygltf-dev", "nlohmann-json3-dev"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def dependencies(library: Path) -> dict[str, Path]:
    """Direct and indirect ones, by soname."""
    found = dict(re.findall(r"(\S+) => (.*?)(?: \(0x\w+\))?$", output_of("ldd", library), re.M))
    for soname in (soname for soname, file in found.items() if file == "not found"):
        sys.exit(f"{library} needs {soname}, which was not found")
    return {soname: Path(file).resolve() for soname, file in found.items()
            if not SYSTEM.match(Path(soname).name)}


def private_name(soname: str) -> str:
    return re.sub(r"^lib(?:surefoot_)?(.*?)\.so.*", r"libsurefoot-\1.so", soname)


def copy_library(source: Path, target: Path, sonames: list[str]) -> None:
    output_of("strip", "--strip-unneeded", source, "-o", target)
    output_of("patchelf", "--set-soname", target.name, target)
    for soname in set(output_of("patchelf", "--print-needed", target).split()) & set(sonames):
        output_of("patchelf", "--replace-needed", soname, private_name(soname), target)
    output_of("patchelf", "--set-rpath", "$ORIGIN", target)


def copy_licences(libraries: list[Path], folder: Path) -> None:
    if not shutil.which("dpkg-query"):
        print("Without dpkg, the bundled libraries' licences are left out.", file=sys.stderr)
        return
    owners = subprocess.run(["dpkg-query", "--search", *(f"*/{file.name}" for file in libraries)],
                            capture_output=True, text=True).stdout
    folder.mkdir(parents=True, exist_ok=True)
    for package in {*re.findall(r"^[^:\s]+(?=:)", owners, re.M), *COMPILED_IN}:
        notice = Path("/usr/share/doc", package, "copyright")
        if not notice.is_file():
            print(f"{notice} is missing, so that licence is left out.", file=sys.stderr)
            continue
        shutil.copyfile(notice, folder / f"{package}.txt")
        text = notice.read_text(encoding="utf-8")
        for common in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text):
            if Path(common).is_file():
                shutil.copyfile(common, folder / f"{Path(common).name}.txt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("copy", type=Path, help="the others go beside it")
    parser.add_argument("licences", type=Path, help="a folder")
    arguments = parser.parse_args()
    needed = dependencies(arguments.library)
    arguments.copy.parent.mkdir(parents=True, exist_ok=True)
    copy_library(arguments.library, arguments.copy, list(needed))
    for soname, file in needed.items():
        copy_library(file, arguments.copy.with_name(private_name(soname)), list(needed))
    copy_licences(list(needed.values()), arguments.licences)


if __name__ == "__main__":
    main()
