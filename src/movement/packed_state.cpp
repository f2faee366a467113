// The layout: the simulation version and the dimension in one byte; one bit for each field, which
// is set unless the field is zero; those fields, in the order of `visit_state`; and a checksum.
#include <surefoot/packed_state.hpp>

#include <surefoot/runtime.hpp>

#include "base/bytes.hpp"
#include "base/checksum.hpp"
#include "base/float_env.hpp"
#include "movement/state_checks.hpp"
#include "movement/state_fields.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot {
namespace detail::movement {
namespace {

constexpr std::size_t presence_size = 6;  // Room for 48 fields, which a test checks.
constexpr std::size_t checksum_size = 4;

// How one coordinate of a vector is written. A byte before the vector has two bits for each.
enum class Coding : std::uint8_t { zero, as_float, as_double, as_position };

template <int D>
constexpr auto header = static_cast<std::uint8_t>(simulation_version * 2 + (D - 2));

template <int D>
class Packer {
 public:
  explicit Packer(ByteWriter& out) : out_(out) {}

  void write(bool /*flag*/) {}
  void write(std::uint8_t count) { out_(count); }
  void write(float number) { out_(number); }
  // Seven bits to a byte, the low ones first. The high bit says that more follow.
  void write(std::uint32_t number) {
    for (; number >= 128; number >>= 7) out_(static_cast<std::uint8_t>(number | 128));
    out_(static_cast<std::uint8_t>(number));
  }
  void write(BodyId id) {
    write(id.index);
    write(id.generation);
  }
  template <class Number>
  void write(const std::array<Number, D>& numbers) {
    for (const Number number : numbers) out_(number);
  }
  void write(double number) { write_coordinates(splat<D>(number), 1); }
  void write(Vec<D> v) { write_coordinates(v, D); }
  void set_position(Vec<D> position) { position_ = position; }

 private:
  Coding coding_of(Vec<D> v, int axis) const {
    if (has_same_bytes(v[axis], 0.0)) return Coding::zero;
    if (has_same_bytes(v[axis], position_[axis])) return Coding::as_position;
    const bool fits = in_range(v[axis]) && static_cast<float>(v[axis]) == v[axis];
    return fits ? Coding::as_float : Coding::as_double;
  }

  void write_coordinates(Vec<D> v, int count) {
    unsigned codings = 0;
    for (int axis = 0; axis < count; ++axis) {
      codings |= static_cast<unsigned>(coding_of(v, axis)) << (2 * axis);
    }
    out_(static_cast<std::uint8_t>(codings));
    for (int axis = 0; axis < count; ++axis) {
      if (coding_of(v, axis) == Coding::as_float) out_(static_cast<float>(v[axis]));
      if (coding_of(v, axis) == Coding::as_double) out_(v[axis]);
    }
  }

  ByteWriter& out_;
  Vec<D> position_;
};

template <int D>
class Unpacker {
 public:
  // `position` is read first.
  Unpacker(ByteReader& in, const Vec<D>& position) : in_(in), position_(position) {}

  void read(bool& flag) { flag = true; }
  void read(std::uint8_t& count) { in_(count); }
  void read(float& number) { in_(number); }
  void read(std::uint32_t& number) {
    for (int shift = 0; in_.require(shift < 32, "a number is too long"); shift += 7) {
      const std::uint32_t byte = in_.next<std::uint8_t>();
      number |= (byte & 127) << shift;
      if (byte < 128) return;
    }
  }
  void read(BodyId& id) {
    read(id.index);
    read(id.generation);
  }
  template <class Number>
  void read(std::array<Number, D>& numbers) {
    for (Number& number : numbers) in_(number);
  }
  void read(double& number) { number = read_coordinates(1).x; }
  void read(Vec<D>& v) { v = read_coordinates(D); }

 private:
  Vec<D> read_coordinates(int count) {
    const unsigned codings = in_.next<std::uint8_t>();
    Vec<D> v;
    for (int axis = 0; axis < count; ++axis) {
      const auto coding = static_cast<Coding>(codings >> (2 * axis) & 3);
      if (coding == Coding::as_float) v[axis] = in_.next<float>();
      if (coding == Coding::as_double) in_(v[axis]);
      if (coding == Coding::as_position) v[axis] = position_[axis];
    }
    return v;
  }

  ByteReader& in_;
  const Vec<D>& position_;
};

// Clears the fields that are only informative, or follow from other fields.
template <int D>
CharacterState<D> reduced(CharacterState<D> state) {
  state.ground.point = {};
  state.ground.normal = in_floats(state.ground.normal);
  if (state.ground.normal == slope_in(state.memory)) state.ground.normal = {};
  return state;
}

template <int D>
PackedState packed(const CharacterState<D>& whole) {
  const DefaultFloatEnv float_env;
  const CharacterState<D> state = reduced(whole);
  const CharacterState<D> zero;
  std::uint64_t presence = 0;
  int index = 0;
  visit_state(
      [&](const auto& field, const auto& none) {
        presence |= std::uint64_t{!has_same_bytes(field, none)} << index++;
      },
      state, zero);

  PackedState result;
  ByteWriter out(result.storage);
  out(header<D>);
  out.put(&presence, presence_size);
  Packer<D> packer(out);
  visit_state(
      [&](const auto& field, const auto& none) {
        if (!has_same_bytes(field, none)) packer.write(field);
        packer.set_position(state.position);
      },
      state, zero);
  out(static_cast<std::uint32_t>(checksum(out.written())));
  result.size = out.size();
  return result;
}

template <int D>
Result<CharacterState<D>> unpacked(std::span<const std::byte> bytes) {
  const DefaultFloatEnv float_env;
  if (bytes.size() < 1 + presence_size + checksum_size || bytes.size() > PackedState::max_size) {
    return Error{ErrorCode::bad_data, "the bytes are too few or too many to be a packed state"};
  }
  const std::span<const std::byte> contents = bytes.first(bytes.size() - checksum_size);
  ByteReader in(contents, simulation_version);
  in.require(value_at<std::uint32_t>(bytes.last(checksum_size).data()) ==
                 static_cast<std::uint32_t>(checksum(contents)),
             "the packed state is damaged: its checksum does not match");
  in.require(in.next<std::uint8_t>() == header<D>,
             "the state was packed in another dimension or simulation version");
  std::uint64_t presence = 0;
  for (std::size_t i = 0; i < presence_size; ++i) {
    presence |= std::uint64_t{in.next<std::uint8_t>()} << (8 * i);
  }
  CharacterState<D> state;
  Unpacker<D> unpacker(in, state.position);
  visit_state(
      [&](auto& field) {
        if ((presence & 1) != 0) unpacker.read(field);
        presence >>= 1;
      },
      state);
  in.require(presence == 0, "the packed state has fields that are not known");
  if (!in.require_end() || !in.require(check_state(state))) return in.error();
  if (state.grounded) {
    state.ground.point = state.position;
    if (state.ground.normal == Vec<D>{}) state.ground.normal = slope_in(state.memory);
  }
  return state;
}

}  // namespace
}  // namespace detail::movement

PackedState pack_state(const CharacterState2& state) { return detail::movement::packed(state); }
PackedState pack_state(const CharacterState3& state) { return detail::movement::packed(state); }

template <int D>
Result<CharacterState<D>> unpack_state(std::span<const std::byte> bytes) {
  return detail::movement::unpacked<D>(bytes);
}

template Result<CharacterState2> unpack_state<2>(std::span<const std::byte>);
template Result<CharacterState3> unpack_state<3>(std::span<const std::byte>);

}  // namespace surefoot
