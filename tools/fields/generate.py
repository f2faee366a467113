"""Writes the files that follow from character.hpp and table.py, and from the C headers.

With --check it writes nothing, and fails if one of them is out of date.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import c_api
import core
import csharp_calls
import csharp_types
import python_calls
import python_types
import scenario
import typescript
from api import Api, read_api
from c_headers import C_HEADERS, read_headers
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
}

# These read the C headers, one of which is generated above.
API_GENERATORS: dict[str, Callable[[Api], str]] = {
    "bindings/python/generated/types.cpp": python_types.types,
    "bindings/python/generated/calls2.cpp": partial(python_calls.calls, dimensions=2),
    "bindings/python/generated/calls3.cpp": partial(python_calls.calls, dimensions=3),
    "bindings/csharp/generated/Types.g.cs": csharp_types.types,
    "bindings/csharp/generated/Native.g.cs": csharp_types.imports,
    "bindings/csharp/generated/Calls2.g.cs": partial(csharp_calls.calls, dimensions=2),
    "bindings/csharp/generated/Calls3.g.cs": partial(csharp_calls.calls, dimensions=3),
}


def generate(root: Path, check: bool) -> list[str]:
    """Returns the files that were out of date."""
    model = read_model((root / HEADER).read_text(encoding="utf-8"))
    wanted = {name: generator(model).encode() for name, generator in GENERATORS.items()}
    api = read_api(read_headers([
        wanted.get(f"{C_HEADERS}/{file.name}", file.read_bytes()).decode()
        for file in sorted((root / C_HEADERS).glob("*.h"))]))
    wanted |= {name: generator(api).encode() for name, generator in API_GENERATORS.items()}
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
