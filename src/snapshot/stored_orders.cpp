#include "snapshot/stored_orders.hpp"

namespace surefoot::detail {
namespace {

// Each of these lists a record's fields for `visit`, which writes, reads or checks them.
template <class Visit, class Layout>
void layout_fields(Visit& visit, Layout& layout) {
  visit(layout.origin, layout.cell_size, layout.radius, layout.blocked_by);
}

template <class Visit, class Def>
void search_fields(Visit& visit, Def& def) {
  layout_fields(visit, def.layout);
  for (auto* cell : {&def.domain.first, &def.domain.last, &def.toward.first, &def.toward.last}) {
    visit(cell->column, cell->row);
  }
  visit(def.start, def.weight);
}

template <class Visit, class AnyOrder>
void order_fields(Visit& visit, AnyOrder& order) {
  visit(order.unit, order.squad, order.steering, order.is_paused, order.has_place, order.has_cursor,
        order.is_cut_off, order.is_searched, order.is_in_reach, order.speed, order.reach,
        order.radius, order.aim, order.until_look, order.stalled, order.place, order.center,
        order.user_data, order.cursor.column, order.cursor.row, order.lane, order.way_left,
        order.least_left);
}

template <class Visit, class AnySquad>
void squad_fields(Visit& visit, AnySquad& squad) {
  layout_fields(visit, squad.layout);
  visit(squad.target, squad.goal, squad.size_class, squad.has_formation, squad.extent, squad.depth,
        squad.approach, squad.stalled, squad.need, squad.is_searching, squad.searched_goal,
        squad.waited, squad.checked, squad.searches_behind, squad.way_index,
        squad.near_target_step);
}

template <class Visit, class AnyArrival>
void arrival_fields(Visit& visit, AnyArrival& arrival) {
  visit(arrival.unit, arrival.target, arrival.unit_data, arrival.order_data, arrival.orders_left,
        arrival.reached);
}

// Reads fields, and checks that lengths and cell numbers are in range, with room to spare.
struct RangeReader {
  template <class... T>
  void operator()(T&... fields) {
    (read(fields), ...);
  }
  template <class T>
  void read(T& field) {
    in(field);
    bool valid = true;
    if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Vec2>) {
      valid = in_range(field / 1e6);
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      valid = field >= -2 * GridLayout::max_cell && field <= 2 * GridLayout::max_cell;
    }
    in.require(valid, "a number of an order is out of range");
  }

  ByteReader& in;
};

bool is_valid_radius(double radius) {
  return radius >= min_unit_radius / 2 && radius <= max_unit_radius;
}

bool is_valid_layout(const GridLayout& layout) {
  return is_valid_radius(layout.radius) && layout.cell_size >= layout.radius / 4 &&
         layout.cell_size <= layout.radius * 8;
}

bool is_valid_chunk(Cell chunk) {
  constexpr std::int32_t last = 2 * GridLayout::max_cell / chunk_side;
  return is_within(chunk, {{-last, -last}, {last, last}});
}

}  // namespace

void StoredOrders::write_tree(ByteWriter& out, const SearchTree& tree) {
  search_fields(out, tree.def_);
  out(tree.highest_cost_, tree.ring_, !tree.open_.empty());
  out.count(tree.roots_.size());
  for (const SearchTree::Root& root : tree.roots_) out(root.position, root.cost);
  out.count(tree.seen_.size());
  for (const auto& seen : tree.seen_) out(seen.chunk.column, seen.chunk.row, seen.checksum);
  out.count(tree.pages_.size());
  for (std::size_t page = 0; page < tree.pages_.size(); ++page) {
    out(tree.index_.chunks()[page].column, tree.index_.chunks()[page].row);
    // Each row says which of its cells follow, since most of a pruned page is empty.
    for (std::uint32_t row = 0; row < chunk_cells; row += chunk_side) {
      const auto nodes = std::span(tree.pages_[page].nodes).subspan(row, chunk_side);
      std::uint16_t present = 0;
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].bits != 0) present = static_cast<std::uint16_t>(present | 1U << i);
      }
      out(present);
      for (const SearchNode node : nodes) {
        if (node.bits != 0) out(node.bits);
      }
    }
  }
}

void StoredOrders::write(ByteWriter& out, const OrderState& state) {
  out(state.steps, state.first_look);
  out.count(state.squads.size());
  for (const Squad& squad : state.squads) {
    squad_fields(out, squad);
    for (const SearchTree* tree : {&squad.trees.front(), &squad.trees.back(), &squad.near_target}) {
      write_tree(out, *tree);
    }
  }
  out.count(state.orders.size());
  for (const UnitOrder& order : state.orders) order_fields(out, order);
  out.count(state.arrivals.size());
  for (const Arrival& arrival : state.arrivals) arrival_fields(out, arrival);
}

void StoredOrders::read_pages(ByteReader& in, SearchTree& tree, bool can_grow) {
  const std::uint32_t count = in.count(40);
  in.require(count <= SearchTree::max_pages + 8 && (count == 0 || !tree.roots_.empty()),
             "a search has too many pages");
  for (std::uint32_t page = 0; page < count && in; ++page) {
    Cell chunk;
    in(chunk.column, chunk.row);
    if (!in.require(is_valid_chunk(chunk) && tree.index_.find(chunk) == ChunkIndex::none,
                    "a search's page is listed twice or out of range")) {
      return;
    }
    tree.page_for(chunk);
    std::uint16_t present = 0;
    for (std::uint32_t i = 0; i < chunk_cells; ++i) {
      if (i % chunk_side == 0) in(present);
      if ((present >> i % chunk_side & 1) == 0) continue;
      SearchNode& node = tree.pages_[page].nodes[i];
      in(node.bits);
      in.require(node.cost() > 0 && node.anchor() <= Anchor::corner,
                 "a search's cell is not valid");
      if (in && can_grow && !node.is_settled()) tree.push(page, tree.cell_of(page, i), node.bits);
    }
  }
}

void StoredOrders::read_tree(ByteReader& in, SearchTree& tree) {
  RangeReader checked = {in};
  search_fields(checked, tree.def_);
  checked(tree.highest_cost_, tree.ring_);
  const bool can_grow = in.next<bool>();
  in.require(is_valid_layout(tree.def_.layout) && tree.def_.weight >= 0 && tree.def_.weight <= 2 &&
                 tree.ring_ >= 0,
             "a search is out of range");
  tree.roots_.resize(in.count(20));
  for (SearchTree::Root& root : tree.roots_) checked(root.position, root.cost);
  tree.seen_.resize(in.count(12));
  for (SearchTree::SeenChunk& seen : tree.seen_) {
    in(seen.chunk.column, seen.chunk.row, seen.checksum);
    in.require(is_valid_chunk(seen.chunk), "a search's chunk is out of range");
  }
  read_pages(in, tree, can_grow);
}

void StoredOrders::read(ByteReader& in, OrderState& state) {
  RangeReader checked = {in};
  in(state.steps, state.first_look);
  state.squads.resize(in.count(400));
  for (Squad& squad : state.squads) {
    squad_fields(checked, squad);
    in.require(is_valid_layout(squad.layout) && squad.need <= SearchNeed::lost &&
                   squad.way_index <= 1 && squad.extent >= 0 && squad.depth >= 0 &&
                   squad.depth <= squad.layout.cell_size * SearchNode::max_cost,
               "a squad is out of range");
    for (SearchTree* tree : {&squad.trees.front(), &squad.trees.back(), &squad.near_target}) {
      read_tree(in, *tree);
    }
  }
  state.orders.resize(in.count(140));
  for (UnitOrder& order : state.orders) {
    order_fields(checked, order);
    in.require(order.squad < state.squads.size() && order.steering <= Steering::lost &&
                   order.speed > 0 && in_range(order.speed) && is_size(order.reach) &&
                   is_valid_radius(order.radius),
               "an order is out of range");
  }
  state.arrivals.resize(in.count(37));
  for (Arrival& arrival : state.arrivals) arrival_fields(in, arrival);
}

}  // namespace surefoot::detail
