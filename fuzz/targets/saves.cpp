// Zombeesh's saved games and replays. The checksum is recomputed, so that every mutation reaches
// the checks behind it, and what is read is played for a few ticks.
#include "common/errors.hpp"
#include "harness.hpp"
#include "support/stored_bytes.hpp"
#include "zombeesh/files/match.hpp"
#include "zombeesh/files/state.hpp"

namespace surefoot::fuzz {
namespace {

std::string with_valid_checksum(std::string_view input) {
  std::string bytes(input);
  if (bytes.size() < 28) return bytes;
  if (bytes[8] == 1) {  // Format 1.
    const std::uint64_t sum = zombeesh::fnv1a(input.substr(0, input.size() - 8));
    std::memcpy(&bytes[bytes.size() - 8], &sum, 8);
    return bytes;
  }
  const auto raw = std::as_bytes(std::span(input));
  std::memcpy(bytes.data(), test::resealed({raw.begin(), raw.end()}).data(), bytes.size());
  return bytes;
}

zombeesh::Match open_match(const std::filesystem::path& file, std::string_view input) {
  using namespace zombeesh;
  if (input.starts_with("ZOMBPLAY")) return Match(Playback(read_replay(file)));
  SavedUi saved_ui;
  return {Session::load(file, saved_ui), input.size() % 2 == 1};
}

}  // namespace

Verdict fuzz_saves(std::string_view input) {
  constexpr int ticks = 6;
  const std::filesystem::path file = write_input("game", with_valid_checksum(input));
  std::optional<zombeesh::Match> match;
  try {
    match = open_match(file, input);
  } catch (const app::InputError& error) {
    return checked_error(file, error.what());
  }
  try {
    for (int i = 0; i < ticks && !match->has_ended(); ++i) match->tick();
  } catch (const app::InputError& error) {
    // A replay saves the game where its player did, and a tally may have passed its limit by then.
    expect(match->playback() != nullptr, error.what());
    return error.what();
  }
  for (const auto [entity, place] : match->game().transforms) {
    expect(is_finite(place.position) && is_finite(place.facing),
           "an entity's position is not finite");
  }
  return {};
}

}  // namespace surefoot::fuzz
