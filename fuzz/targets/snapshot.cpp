// Stored snapshots, with the checksum recomputed. A world that loads is stored again and loaded
// into a twin, and the two must then answer some random calls alike.
#include "harness.hpp"
#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::fuzz {
namespace {

template <int D>
Verdict try_snapshot(const test::Bytes& bytes) {
  static const test::History<D> level;
  static const test::Bytes untouched = test::stored(level.world);
  test::History<D> game(level.props);
  if (const Status loaded = game.world.load(bytes, game.props); !loaded) {
    expect(test::stored(game.world) == untouched, "a failed load has changed the world");
    return loaded.error().message;
  }
  test::History<D> twin(level.props);
  expect(bool(twin.world.load(test::stored(game.world), twin.props)),
         "what was stored is rejected");
  const auto seed = test::checksum_of(bytes);
  for (std::uint64_t turn = seed; turn != seed + 3; ++turn) {
    expect(game.play(turn) == twin.play(turn), "a loaded world plays differently");
  }
  expect(game.look(seed) == twin.look(seed), "a loaded world looks different");
  const Status later = twin.world.load(test::stored(game.world), twin.props);
  if (!later) report(std::string("a later state is rejected: ") + later.error().message);
  return {};
}

}  // namespace

Verdict fuzz_snapshot(std::string_view input) {
  constexpr std::size_t dimensions_offset = 24;
  const auto* first = reinterpret_cast<const std::byte*>(input.data());
  test::Bytes bytes(first, first + input.size());
  if (bytes.size() <= dimensions_offset + 8) return try_snapshot<3>(bytes);
  bytes = test::resealed(std::move(bytes));
  return bytes[dimensions_offset] == std::byte{2} ? try_snapshot<2>(bytes) : try_snapshot<3>(bytes);
}

}  // namespace surefoot::fuzz
