// A hash of the exact bits of all that a scene's calls return.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <type_traits>

#include <surefoot/surefoot.hpp>

namespace surefoot::same_bits {

class Record {
 public:
  template <class... T>
  void operator()(const T&... values) {
    (add(values), ...);
  }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  template <class T>
  std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>> add(T whole) {
    hash_ = (hash_ ^ static_cast<std::uint64_t>(whole)) * 0x9e3779b97f4a7c15;
    hash_ ^= hash_ >> 29;
  }
  void add(const double& number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    add(bits);
  }
  void add(const Vec2& v) { (*this)(v.x, v.y); }
  void add(const Vec3& v) { (*this)(v.x, v.y, v.z); }
  void add(const Rotation2& r) { (*this)(r.cos, r.sin); }
  void add(const Rotation3& r) { (*this)(r.x, r.y, r.z, r.w); }
  void add(BodyId id) { (*this)(id.index, id.generation); }
  void add(const BodyPair& pair) { (*this)(pair.a, pair.b); }
  void add(const Cell& cell) { (*this)(cell.column, cell.row); }
  void add(const Status& status) { add(status.error().code); }
  void add(const Answer& answer) { (*this)(static_cast<bool>(answer), answer.error().code); }
  void add(const Event& e) {
    (*this)(e.kind, e.trigger, e.watcher, e.other, e.watcher_data, e.other_data);
  }
  void add(const UnitInfo& u) { (*this)(u.position, u.radius, u.wanted_velocity, u.velocity); }

  template <int D>
  void add(const Box<D>& box) {
    (*this)(box.min, box.max);
  }
  template <int D>
  void add(const BodyInfo<D>& body) {
    (*this)(body.pose.position, body.pose.rotation, body.velocity, body.shape.bounds());
  }
  template <int D>
  void add(const Hit<D>& h) {
    (*this)(h.body, h.user_data, h.part, h.primitive, h.material, h.started_inside, h.distance,
            h.fraction, h.point, h.normal, h.surface_normal);
  }
  template <int D>
  void add(const Proximity<D>& p) {
    (*this)(p.distance, p.depth, p.normal, p.point_a, p.point_b, p.part, p.primitive, p.material);
  }
  template <int D>
  void add(const Touch<D>& t) {
    (*this)(t.body, t.part, t.primitive, t.material, t.point, t.normal);
  }
  template <int D>
  void add(const CharacterState<D>& s) {
    (*this)(s.position, s.velocity, s.grounded, s.stuck, s.crushed, s.ground, s.eye_offset);
  }
  template <int D>
  void add(const CharacterMove<D>& m) {
    add(static_cast<const CharacterState<D>&>(m));
    (*this)(m.jumped, m.landed, m.landing_speed, m.bumped_head, m.touch_count, m.touches());
  }
  template <class T>
  void add(const Result<T>& result) {
    (*this)(static_cast<bool>(result), result.error().code);
    if (result) add(*result);
  }
  template <class T>
  void add(const std::optional<T>& maybe) {
    add(maybe.has_value());
    if (maybe) add(*maybe);
  }
  template <class T, std::size_t N>
  void add(std::span<T, N> list) {
    add(list.size());
    for (const auto& element : list) add(element);
  }
  template <class T, std::size_t N>
  void add(const std::array<T, N>& list) {
    add(std::span<const T>(list));
  }

  std::uint64_t hash_ = 1;
};

// The part of a list that a call has filled.
template <class T, std::size_t N>
std::span<const T> filled(const std::array<T, N>& list, std::size_t count) {
  return {list.data(), count < N ? count : N};
}

}  // namespace surefoot::same_bits
