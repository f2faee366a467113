"""Adds a setting as a maintainer would, and makes the mistakes that one might."""

import shutil
import tempfile
import unittest
from pathlib import Path

from c_headers import C_HEADERS
from generate import API_GENERATORS, GENERATORS, generate
from header import HEADER
from schema import DescriptionError, Field, Struct
from table import AMOUNT, FEEL, TOUCH

ROOT = Path(__file__).resolve().parents[2]
PUBLIC_STATE = "src/fields/public_state.hpp"
LATER = 99  # A version of the snapshot format.


class Generator(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        shutil.copytree(ROOT / C_HEADERS, self.root / C_HEADERS)
        for name in HEADER, *GENERATORS, *API_GENERATORS:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.root / name)

    def declare(self, member: str, struct: Struct = FEEL) -> None:
        header = self.root / HEADER
        text = header.read_text(encoding="utf-8")
        opening = f"struct {struct.name} {{\n"
        header.write_text(text.replace(opening, f"{opening}  {member}\n"), encoding="utf-8")

    def describe(self, field: Field, struct: Struct = FEEL) -> None:
        struct.fields.append(field)
        self.addCleanup(struct.fields.pop)

    def declare_in_c(self, lines: str) -> None:
        with (self.root / C_HEADERS / "world.h").open("a", encoding="utf-8") as header:
            header.write(lines)

    def expect_error(self, message: str) -> None:
        with self.assertRaisesRegex(DescriptionError, message):
            generate(self.root, check=True)

    def test_a_member_and_a_line_reach_every_file(self) -> None:
        self.declare("double dash_speed = 0;")
        self.describe(Field("dash_speed", AMOUNT, since=LATER))
        with_settings = [name for name in GENERATORS if name != PUBLIC_STATE]
        with_settings += [name for name in API_GENERATORS if "types" in name.lower()]
        self.assertEqual(generate(self.root, check=True), with_settings)
        self.assertEqual(generate(self.root, check=False), with_settings)
        self.assertEqual(generate(self.root, check=True), [])
        for name in with_settings:
            text = (self.root / name).read_text(encoding="utf-8")
            self.assertRegex(text, "(?i)dash_?speed", name)
        self.assertIn(f"if (bytes.version() >= {LATER}) bytes(value.dash_speed);",
                      (self.root / "src/snapshot/stored_fields.hpp").read_text(encoding="utf-8"))

    def test_a_field_within_the_state_reaches_its_list(self) -> None:
        self.declare("double depth = 0;", TOUCH)
        self.describe(Field("depth", since=LATER), TOUCH)
        generate(self.root, check=False)
        self.assertIn("visit(state.ground.depth...);",
                      (self.root / PUBLIC_STATE).read_text(encoding="utf-8"))

    def test_a_c_function_becomes_a_method(self) -> None:
        self.declare_in_c("/// Wakes a body, as `sft3_teleport` does. `body` may be null.\n"
                          "SFT_API sft_status sft3_wake_up(sft3_world* world, sft_id body);\n")
        changed = generate(self.root, check=False)
        self.assertIn("bindings/python/generated/calls3.cpp", changed)
        code = "".join((self.root / name).read_text(encoding="utf-8") for name in changed)
        self.assertIn("def wake_up(self, body: typing.SupportsIndex) -> None", code)
        self.assertIn('"Wakes a body, as `teleport` does."', code)
        self.assertIn("public void WakeUp(Id body)", code)
        self.assertIn("Wakes a body, as <c>Teleport</c> does.</summary>", code)

    def test_a_c_function_needs_a_comment(self) -> None:
        self.declare_in_c("SFT_API sft_status sft3_wake_up(sft3_world* world, sft_id body);\n")
        self.expect_error("api_table.py: sft3_wake_up needs a comment")

    def test_a_member_needs_a_line(self) -> None:
        self.declare("double dash_speed = 0;")
        self.expect_error("table.py: Feel::dash_speed needs a line")

    def test_a_line_needs_a_member(self) -> None:
        self.describe(Field("dash_speed", AMOUNT, since=LATER))
        self.expect_error("character.hpp: Feel has no member dash_speed")

    def test_a_member_needs_a_default(self) -> None:
        self.declare("double dash_speed;")
        self.expect_error("expected `type name = default;`")

    def test_a_new_field_needs_its_version(self) -> None:
        self.declare("double dash_speed = 0;")
        self.describe(Field("dash_speed", AMOUNT))
        self.expect_error("a newer field must follow the older ones")

    def test_zero_must_keep_older_c_source_working(self) -> None:
        self.declare("double dash_speed = 5;")
        self.describe(Field("dash_speed", AMOUNT, since=LATER))
        self.expect_error("zero must be its default or out of its range")

    def test_a_c_struct_cannot_outgrow_its_size(self) -> None:
        for number in range(FEEL.c_size // 8):
            self.declare(f"double extra{number} = 0;")
            self.describe(Field(f"extra{number}", AMOUNT, since=LATER))
        self.expect_error("sft_feel has no reserve left")


if __name__ == "__main__":
    unittest.main()
