// The orders of a stored snapshot, with the searches that their squads follow or are running.
#pragma once

#include "base/bytes.hpp"
#include "navigation/orders.hpp"

namespace surefoot::detail {

class StoredOrders {
 public:
  static void write(ByteWriter& out, const OrderState& state);
  static void read(ByteReader& in, OrderState& state);

 private:
  static void write_tree(ByteWriter& out, const SearchTree& tree);
  static void read_tree(ByteReader& in, SearchTree& tree);
  static void read_pages(ByteReader& in, SearchTree& tree, bool can_grow);
};

}  // namespace surefoot::detail
