#!/usr/bin/env python3
"""Checks that dependencies between the project's C and C++ modules go one way.

It reads the #include lines and the CMake files, and needs no build. A module may include its own
headers and those of the modules that LAYERS lists for it, and may compile only its own files.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The folders of src/. Each may use those before it.
CORE = [f"src/{name}" for name in (
    "base", "math", "simd", "fields", "geometry", "spatial", "shapes", "scene", "movement", "crowd",
    "navigation", "world", "snapshot", "baked")]

# The same for the add-on for Godot.
GODOT = [f"bindings/godot/src{name}" for name in (
    "/glue", "/mirror", "/space", "/character", "/crowd", "")]

PUBLIC = ["include", "loaders/include", "nav_builder/include", "kit/include"]
COMMON = [*PUBLIC, "io/include", "tools/common"]
ZOMBEESH_RULES = ["apps/zombeesh/rules", "apps/zombeesh/files"]  # The library `zombeesh_rules`.

# Each module's folder, and the modules that it may include. Those must be listed before it, which
# rules out cycles. A file belongs to the innermost folder that is listed.
LAYERS: dict[str, list[str]] = {
    "include": [],
    **{folder: ["include", *CORE[:i]] for i, folder in enumerate(CORE)},
    "io/include": ["include"],
    "io/src": ["include", "io/include"],
    "loaders/include": ["include"],
    "loaders/src": ["include", "io/include", "loaders/include"],
    "nav_builder/include": ["include"],
    "nav_builder/bot": ["include"],
    "nav_builder/src": ["include", "nav_builder/include", "nav_builder/bot"],
    "kit/include": ["include", "loaders/include"],
    "kit/src": ["include", "kit/include"],
    "kit/sdl": [*PUBLIC, "io/include"],
    "bindings/c/include": [],
    "bindings/c/src": ["include", "loaders/include", "nav_builder/include", "bindings/c/include"],
    "bindings/js": [],
    **{folder: ["include", *GODOT[:i]] for i, folder in enumerate(GODOT)},
    "bindings/python": ["bindings/c/include"],
    "examples": [*PUBLIC, "bindings/c/include"],
    "tools/common": [*PUBLIC, "io/include"],
    "tools/picture": COMMON,
    "tools/scenario": COMMON,
    "tools/walking": COMMON,
    "tools/audit": [*COMMON, "nav_builder/bot", "tools/picture", "tools/scenario", "tools/walking"],
    "tools/soak": [*COMMON, "tools/scenario", "tools/walking"],
    "tools/traffic": COMMON,
    "apps/cli": [*COMMON, "tools/audit", "tools/picture", "tools/scenario", "tools/soak",
                 "tools/traffic", "tools/walking"],
    "apps/explore": [*COMMON, "tools/audit", "tools/picture", "tools/scenario", "tools/walking"],
    "apps/zombeesh/rules": COMMON,
    "apps/zombeesh/files": [*COMMON, "apps/zombeesh/rules"],
    "apps/zombeesh": [*COMMON, *ZOMBEESH_RULES],
    "levels/generator": COMMON,
    "bench": [*COMMON, "tools/walking", *ZOMBEESH_RULES],
    # Its checksums are the core's own, so that forged files pass them.
    "tests/support": [*PUBLIC, "src/base", "src/baked"],
    "fuzz": [*COMMON, "tools/scenario", *ZOMBEESH_RULES, "tests/support"],
}
LAYERS["tests"] = list(LAYERS)  # Unit tests may see what they test.

# The folders that the builds put on an include path.
INCLUDE_ROOTS = [*PUBLIC, "src", "io/include", "loaders/src", "nav_builder", "bindings/c/include",
                 "bindings/c/src", "tools", "apps", "bench", "fuzz", "tests", GODOT[-1]]

INCLUDE = re.compile(r'^[ \t]*#\s*include\s*(["<])([^">]+)', re.MULTILINE)
SOURCE_LIST = re.compile(
    r"\b(?:add_executable|add_library|target_sources|file(?=\(GLOB))\(([^)]*)\)")


def module_of(file: Path) -> str | None:
    return next((str(folder) for folder in file.parents if str(folder) in LAYERS), None)


def line_of(text: str, match: re.Match[str]) -> int:
    return text.count("\n", 0, match.start()) + 1


def resolve(root: Path, file: Path, name: str, quoted: bool) -> Path | None:
    """The project's file that an #include names; None for a system or generated header."""
    for folder in [file.parent] * quoted + [Path(folder) for folder in INCLUDE_ROOTS]:
        if (root / folder / name).is_file():
            return Path(os.path.normpath(folder / name))
    return None


def check_includes(root: Path, file: Path) -> Iterator[str]:
    module = module_of(file)
    if module is None:
        yield f"{file}: its folder is not in LAYERS"
        return
    text = (root / file).read_text(encoding="utf-8")
    for match in INCLUDE.finditer(text):
        header = resolve(root, file, match[2], match[1] == '"')
        if header and module_of(header) not in (module, *LAYERS[module]):
            yield f"{file}:{line_of(text, match)}: {module} may not include {header}"


def check_sources(root: Path, file: Path) -> Iterator[str]:
    """A CMake file may compile what is below its own folder, or in its own module."""
    text = (root / file).read_text(encoding="utf-8")
    for match in SOURCE_LIST.finditer(text):
        for name in re.findall(r"\S+\.(?:cpp|c)\b", match[1]):
            path = name.replace("${PROJECT_SOURCE_DIR}", str(root))
            source = Path(os.path.relpath(root / file.parent / path, root))
            in_own_module = module_of(file) and module_of(file) == module_of(source)
            if file.parent not in source.parents and not in_own_module:
                yield f"{file}:{line_of(text, match)}: {file.parent} may not compile {source}"


def project_files(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        ignored = (".", "node_modules", "build") if Path(folder) == root else (".", "node_modules")
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(ignored))
        yield from (Path(folder, name).relative_to(root) for name in sorted(names))


def violations(root: Path) -> Iterator[str]:
    order = list(LAYERS)
    for i, module in enumerate(order):
        for used in sorted(set(LAYERS[module]) - set(order[:i])):
            yield f"LAYERS: {module} uses {used}, which is not listed before it"
    for file in project_files(root):
        if file.suffix in (".c", ".cpp", ".h", ".hpp", ".inl"):
            yield from check_includes(root, file)
        elif file.name == "CMakeLists.txt":
            yield from check_sources(root, file)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    found = list(violations(Path(__file__).resolve().parents[1]))
    if found:
        sys.exit("\n".join([*found, "The layers are listed in scripts/check_layers.py."]))


if __name__ == "__main__":
    main()
