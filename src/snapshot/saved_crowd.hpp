// A world's crowd as it was.
#pragma once

#include <optional>

#include "base/bytes.hpp"
#include "crowd/crowd.hpp"

namespace surefoot::detail {

// The changes to walls that the crowd has not handled yet. Its next step will.
struct PendingWallChanges {
  std::uint32_t forgotten = 0;  // The layers under which the log has lost some.
  Array<ChangeLog<2>::Change> changes;
};

class SavedCrowd {
 public:
  void save(const Bodies<2>& bodies);
  // Comes after the bodies are restored.
  void restore(Bodies<2>& bodies) const;

  // To and from a stored snapshot.
  static void write(ByteWriter& out, const Bodies<2>& bodies);
  void read(ByteReader& in);

 private:
  static void collect_pending(const Bodies<2>& bodies, const Crowd& crowd,
                              PendingWallChanges& pending);
  static void write_units(ByteWriter& out, const Units& units);
  static void read_unit_slots(ByteReader& in, Units& units);
  static void read_units(ByteReader& in, Crowd& crowd);
  static void read_batches(ByteReader& in, Units& units);
  // stored_walls.cpp
  static void write_walls(ByteWriter& out, const Crowd& crowd);
  static void read_walls(ByteReader& in, Crowd& crowd);
  // stored_knocks.cpp
  static void write_knocks(ByteWriter& out, const Knockback& knockback);
  static void read_knocks(ByteReader& in, Knockback& knockback);

  std::optional<Crowd> crowd_;
  PendingWallChanges pending_;
};

}  // namespace surefoot::detail
