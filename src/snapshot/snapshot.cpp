// The public calls that save, restore, store and load a world.
#include <surefoot/world.hpp>

#include "base/envelope.hpp"
#include "base/float_env.hpp"
#include "snapshot/saved_world.hpp"
#include "snapshot/stored_bodies.hpp"
#include "snapshot/stored_fields.hpp"
#include "snapshot/stored_orders.hpp"
#include "snapshot/stored_surfaces.hpp"

namespace surefoot {

using namespace detail;

namespace {

constexpr Envelope stored_snapshot = {"SFOOTSNP", 4, "the data is not a stored snapshot"};
static_assert(stored_snapshot.version >= newest_field_version, "a new field needs a new version");

void save_orders(const Orders* orders, std::optional<OrderState>& saved) {
  if (orders == nullptr) return saved.reset();
  saved = orders->state;
}

void restore_orders(const std::optional<OrderState>& saved, const Bodies<2>& bodies,
                    Orders*& orders) {
  if (!saved || Crowd::of(bodies) == nullptr) return destroy(std::exchange(orders, nullptr));
  if (orders == nullptr) orders = create<Orders>();
  orders->state = *saved;
  orders->link(Crowd::of(bodies)->units);
}

// Either may be null. `to` is kept, since the game may hold a reference to its mesh.
void copy_agents(const AnyAgents* from, AnyAgents*& to) {
  if (from != nullptr) return from->copy_to(to);
  if (to != nullptr) to->clear();
}

}  // namespace

template <int D>
Snapshot<D>::~Snapshot() {
  destroy(saved_);
}

template <int D>
Snapshot<D>::Snapshot(Snapshot&& other) noexcept : saved_(std::exchange(other.saved_, nullptr)) {}

template <int D>
Snapshot<D>& Snapshot<D>::operator=(Snapshot&& other) noexcept {
  if (this != &other) destroy(std::exchange(saved_, std::exchange(other.saved_, nullptr)));
  return *this;
}

template <int D>
void World<D>::save(Snapshot<D>& snapshot) const {
  if (snapshot.saved_ == nullptr) snapshot.saved_ = create<SavedWorld<D>>();
  SavedWorld<D>& saved = *snapshot.saved_;
  saved.bodies.save(bodies());
  saved.characters.save(bodies(), characters_);
  if constexpr (D == 2) {
    saved.crowd.save(bodies());
    save_orders(orders_, saved.orders);
  } else {
    AnyAgents* copy = saved.agents.release();
    copy_agents(agents_, copy);
    saved.agents.reset(copy);
  }
}

template <int D>
Status World<D>::restore(const Snapshot<D>& snapshot) {
  const DefaultFloatEnv float_env;
  if (snapshot.saved_ == nullptr) return invalid("the snapshot holds nothing");
  const SavedWorld<D>& saved = *snapshot.saved_;
  if (characters_ == nullptr && !saved.characters.empty()) characters_ = create<Characters<D>>();
  if (characters_ != nullptr) saved.characters.restore(bodies(), *characters_);
  saved.bodies.restore(bodies(), saved.characters);
  if constexpr (D == 2) {
    saved.crowd.restore(bodies());
    restore_orders(saved.orders, bodies(), orders_);
  } else {
    copy_agents(saved.agents.get(), agents_);
  }
  return {};
}

template <int D>
std::size_t World<D>::store(std::span<std::byte> bytes) const {
  const DefaultFloatEnv float_env;
  ByteWriter out(bytes);
  stored_snapshot.begin(out);
  out(simulation_version, std::uint8_t{D});
  write_bodies(out, bodies(), characters_);
  if constexpr (D == 2) {
    SavedCrowd::write(out, bodies());
    out(orders_ != nullptr);
    if (orders_ != nullptr) StoredOrders::write(out, orders_->state);
  } else {
    const bool has_agents = agents_ != nullptr && !agents_->is_empty();
    out(has_agents);
    if (has_agents) agents_->write(out);
  }
  if (characters_ != nullptr) write_surfaces(out, bodies(), characters_->surfaces());
  return stored_snapshot.seal(out);
}

template <int D>
Status World<D>::load(std::span<const std::byte> bytes, std::span<const Shape<D>> shapes) {
  const DefaultFloatEnv float_env;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (const Error error = shapes[i].error()) return at_index(error, i);
  }
  Result<ByteReader> contents = stored_snapshot.open(bytes);
  if (!contents) return contents.error();
  ByteReader& in = *contents;
  in.next<std::uint32_t>();  // Any `simulation_version` will do.
  in.require(in.next<std::uint8_t>() == D,
             D == 2 ? "the snapshot is not of a 2D world" : "the snapshot is not of a 3D world");
  Snapshot<D> snapshot;
  snapshot.saved_ = create<SavedWorld<D>>();
  read_bodies(in, std::as_const(*this).bodies(), shapes, *snapshot.saved_);
  if constexpr (D == 2) {
    snapshot.saved_->crowd.read(in);
    if (in.version() >= 3 && in.next<bool>()) {
      StoredOrders::read(in, snapshot.saved_->orders.emplace());
    }
  }
  if (in && D == 3 && in.version() >= 4 && in.next<bool>()) {
    if (agents_ == nullptr) {
      return Error{ErrorCode::missing_shape,
                   "the snapshot has navigation, so call set_nav_mesh first, with any mesh"};
    }
    constexpr std::size_t empty_slot_size = 5;
    snapshot.saved_->agents.reset(agents_->read(in, bytes.size() / empty_slot_size));
  }
  if (in && in.version() >= 2 && !in.is_at_end())
    read_surfaces(in, snapshot.saved_->characters.surfaces());
  if (!in.require_end()) return in.error();
  return restore(snapshot);
}

Result<std::uint32_t> simulation_version_of(std::span<const std::byte> stored) {
  Result<ByteReader> contents = stored_snapshot.open(stored);
  if (!contents) return contents.error();
  ByteReader& in = *contents;
  const auto version = in.next<std::uint32_t>();
  if (!in) return in.error();
  return version;
}

template class Snapshot<2>;
template class Snapshot<3>;
template void World<2>::save(Snapshot2&) const;
template void World<3>::save(Snapshot3&) const;
template Status World<2>::restore(const Snapshot2&);
template Status World<3>::restore(const Snapshot3&);
template std::size_t World<2>::store(std::span<std::byte>) const;
template std::size_t World<3>::store(std::span<std::byte>) const;
template Status World<2>::load(std::span<const std::byte>, std::span<const Shape2>);
template Status World<3>::load(std::span<const std::byte>, std::span<const Shape3>);

}  // namespace surefoot
