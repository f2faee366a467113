// Every setting and input goes through a scenario file.
#include <string>

#include <gtest/gtest.h>

#include "common/errors.hpp"
#include "scenario/read_fields.hpp"
#include "scenario/write_fields.hpp"
#include "scenario/write_scenario.hpp"
#include "support/scratch_files.hpp"

namespace surefoot::test {
namespace {

// Gives each field a value of its own that is not its default.
template <class Fields>
void change_all(Fields& fields, double& number) {
  const auto change = [&]<class T>(const app::Field& field, T& value) {
    number += 1.0 / 128;
    if constexpr (std::is_same_v<T, Feel>) {
      change_all(value, number);
    } else if constexpr (std::is_same_v<T, bool>) {
      value = !value;
    } else if constexpr (std::is_same_v<T, double>) {
      value = number;
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(field.words.size() - 1);
    } else if constexpr (std::is_integral_v<T>) {
      value += 2;
    } else {
      value[0] = number;
    }
  };
  app::for_each_field(change, fields);
}

template <class Fields>
void expect_equal(const Fields& a, const Fields& b) {
  const auto compare = []<class T>(const app::Field& field, const T& in_a, const T& in_b) {
    if constexpr (std::is_same_v<T, Feel>) {
      expect_equal(in_a, in_b);
    } else {
      EXPECT_TRUE(in_a == in_b) << field.key;
    }
  };
  app::for_each_field(compare, a, b);
}

class ScenarioFields : public ScratchFiles {
 protected:
  template <class Fields>
  void expect_to_be_read_back() {
    Fields written, read;
    double number = 0;
    change_all(written, number);
    app::Json object;
    app::write_fields(object, written);
    const app::JsonFile file(write("fields.json", app::compact_text(object)));
    app::read_fields(file.root(), read);
    expect_equal(written, read);
  }

  std::string failure_of(const std::string& members) {
    try {
      app::read_scenario(
          write("bad.json", R"({"characters": [{"position": [0, 0, 0], )" + members + "}]}"));
    } catch (const app::InputError& error) {
      const std::string message = error.what();
      return message.substr(message.find("bad.json"));
    }
    return {};
  }
};

TEST_F(ScenarioFields, AreReadAsTheyWereWritten) {
  expect_to_be_read_back<CharacterDef2>();
  expect_to_be_read_back<CharacterDef3>();
  expect_to_be_read_back<CharacterInput2>();
  expect_to_be_read_back<CharacterInput3>();
}

TEST_F(ScenarioFields, AreNamedAsInCpp) {
  const auto scenario = std::get<app::Scenario<3>>(app::read_scenario(write("new.json", R"(
      {"characters": [{"position": [0, 0, 0], "pushable": true, "feel": {"air_jumps": 2},
                       "input": [{"seconds": 1, "mode": "climb"}]}]})")));
  EXPECT_TRUE(scenario.characters[0].def.pushable);
  EXPECT_EQ(scenario.characters[0].def.feel.air_jumps, 2U);
  EXPECT_EQ(scenario.characters[0].inputs[0].input.mode, MoveMode::climb);
}

TEST_F(ScenarioFields, ABadOneIsPlaced) {
  EXPECT_EQ(
      failure_of(R"("feel": {"air_jumps": 256})"),
      "bad.json: characters[0].feel.air_jumps: expected a whole number from 0 to 255, found 256");
  EXPECT_TRUE(
      failure_of(R"("max_push_speed": 0)")
          .starts_with("bad.json: characters[0].max_push_speed: expected a number above 0"));
  EXPECT_TRUE(failure_of(R"("input": [{"seconds": 1, "mode": "flyy"}])")
                  .ends_with(R"(did you mean "fly"?)"));
}

TEST_F(ScenarioFields, ARecordingKeepsAChangeOfMode) {
  std::vector<app::HeldInput<3>> inputs;
  for (const CharacterInput3& input : {CharacterInput3{.jump = 3}, {}, {.mode = MoveMode::fly}}) {
    app::append_tick(inputs, input, 0, nullptr);
  }
  ASSERT_EQ(inputs.size(), 2U);
  EXPECT_EQ(inputs[0].ticks, 2U);
}

}  // namespace
}  // namespace surefoot::test
