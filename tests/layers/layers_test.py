"""Plants each kind of violation in a small tree, and expects scripts/check_layers.py to name it."""

import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from check_layers import LAYERS, violations

HEADERS = ["src/base/array.hpp", "src/world/world.hpp", "loaders/src/obj/obj.hpp",
           "kit/include/surefoot/kit.hpp", "apps/cli/commands.hpp", "tools/common/text.hpp"]


def violations_with(name: str, text: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for file, contents in {**dict.fromkeys(HEADERS, ""), name: text}.items():
            Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, file).write_text(contents, encoding="utf-8")
        return list(violations(Path(folder)))


class Layers(unittest.TestCase):
    def test_includes_of_lower_layers_pass(self) -> None:
        for file, header in [("src/world/a.cpp", '"base/array.hpp"'),
                             ("apps/cli/a.cpp", '"common/text.hpp"'),
                             ("tests/scene/a.cpp", '"world/world.hpp"'),
                             ("src/base/a.cpp", "<vector>")]:
            self.assertEqual(violations_with(file, f"#include {header}\n"), [])

    def test_other_includes_are_named(self) -> None:
        for file, header, target in [
                ("src/base/a.inl", '"world/world.hpp"', "src/world/world.hpp"),
                ("src/base/a.cpp", '"../world/world.hpp"', "src/world/world.hpp"),
                ("src/world/a.cpp", "<surefoot/kit.hpp>", "kit/include/surefoot/kit.hpp"),
                ("tools/common/a.cpp", '"obj/obj.hpp"', "loaders/src/obj/obj.hpp"),
                ("apps/explore/a.cpp", '"cli/commands.hpp"', "apps/cli/commands.hpp"),
                ("fuzz/a.cpp", '"base/array.hpp"', "src/base/array.hpp")]:
            self.assertEqual(violations_with(file, f"// First.\n#include {header}\n"),
                             [f"{file}:2: {Path(file).parent} may not include {target}"])

    def test_compiling_another_modules_file_is_named(self) -> None:
        for source in ["../cli/a.cpp", "${PROJECT_SOURCE_DIR}/apps/cli/a.cpp"]:
            self.assertEqual(
                violations_with("apps/explore/CMakeLists.txt", f"add_executable(a b.cpp {source})"),
                ["apps/explore/CMakeLists.txt:1: apps/explore may not compile apps/cli/a.cpp"])

    def test_a_new_folder_must_be_listed(self) -> None:
        self.assertEqual(violations_with("src/new/a.cpp", ""),
                         ["src/new/a.cpp: its folder is not in LAYERS"])

    def test_the_table_cannot_have_a_cycle(self) -> None:
        with patch.dict(LAYERS, {"src/base": ["src/world"]}):
            self.assertEqual(violations_with("README.md", ""),
                             ["LAYERS: src/base uses src/world, which is not listed before it"])


if __name__ == "__main__":
    unittest.main()
