"""Writes the files that follow from character.hpp and table.py.

With --check it writes nothing, and fails if one of them is out of date.
"""

import argparse
import sys
from pathlib import Path

import c_api
import core
import python_ctypes
import scenario
import typescript
from header import HEADER
from model import read_model
from schema import DescriptionError

GENERATORS = {
    "src/fields/ranges.hpp": core.ranges,
    "src/fields/public_state.hpp": core.public_state,
    "src/snapshot/stored_fields.hpp": core.stored_fields,
    "tools/scenario/field_lists.hpp": scenario.field_lists,
    "bindings/c/include/surefoot/c/character_types.h": c_api.structs,
    "bindings/c/src/character_types.hpp": c_api.conversions,
    "bindings/js/src/character_types.ts": typescript.types,
    "bindings/js/src/character_layouts.ts": typescript.layouts,
    "examples/surefoot_structs.py": python_ctypes.structs,
}


def generate(root: Path, check: bool) -> list[str]:
    """Returns the files that were out of date."""
    model = read_model((root / HEADER).read_text(encoding="utf-8"))
    wanted = {name: generator(model).encode() for name, generator in GENERATORS.items()}
    stale = [name for name, text in wanted.items()
             if not (root / name).exists() or (root / name).read_bytes() != text]
    if not check:
        for name in stale:
            (root / name).write_bytes(wanted[name])
    return stale


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    try:
        stale = generate(Path(__file__).resolve().parents[2], check)
    except (DescriptionError, OSError) as error:
        sys.exit(str(error))
    for name in stale:
        print(f"{name}: {'out of date' if check else 'written'}")
    if check and stale:
        sys.exit("Run: python3 tools/fields/generate.py")


if __name__ == "__main__":
    main()
