#include "zombeesh/window/effects.hpp"

#include <cmath>

namespace zombeesh {
namespace {

constexpr std::size_t max_particles = 4000, max_decals = 5000, max_alarms = 24;
constexpr double alarm_seconds = 2;

constexpr Color blood = Color::hex(0x7a1512), fire = Color::hex(0xff9a30);
constexpr Color spark = Color::hex(0xfff0b0), ash = Color::hex(0x3a3634),
                dust = Color::hex(0xb0a898);

}  // namespace

void Effects::watch(const Game& game) {
  now_ = game.progress.now * tick_seconds;
  std::erase_if(particles_, [&](const Particle& old) { return old.born + old.life < now_; });
  while (!decals_.empty() &&
         (decals_.size() > max_decals || decals_.front().born + decals_.front().life < now_)) {
    decals_.pop_front();
  }
  while (!alarms_.empty() &&
         (alarms_.size() > max_alarms || alarms_.front().second + alarm_seconds < now_)) {
    alarms_.pop_front();
  }
  for (const GameEvent& event : game.events) show(event);
}

void Effects::show(const GameEvent& event) {
  using Kind = GameEvent::Kind;
  const auto [kind, at, toward, size, building] = event;
  switch (kind) {
    case Kind::shot:
      emit({.art = art::glow, .at = at, .life = 0.09, .size = 1.8, .color = fire.faded(0.5)});
      emit({.art = art::flash,
            .at = at + toward * 0.2,
            .life = 0.08,
            .size = 0.9,
            .color = spark,
            .facing = toward});
      break;
    case Kind::ricochet:
    case Kind::wound:
      emit({.art = art::tracer,
            .at = at - toward / 2,
            .life = 0.05,
            .size = length(toward),
            .color = spark,
            .facing = normalized(toward),
            .width = 0.14});
      emit({art::splat, at, 0.22, 0.25, 0.7, kind == Kind::wound ? Color::hex(0xc02820) : dust,
            normalized(toward) * (kind == Kind::wound ? 2 : -1), random_direction()});
      break;
    case Kind::blast:
      show_blast(at, size);
      break;
    case Kind::zombie_died:
      decal(art::corpse, at, size * figure_radii * 1.05, Color{}.faded(0.8), 40);
      break;
    case Kind::soldier_died:
      decal(art::splat, at, 2, blood, 40);
      emit({art::skull, at, 1.5, 0.9, 1.2, color::ours, {0, -1}});
      break;
    case Kind::bitten:
      emit({art::splat.frame(1), at + toward * 0.4, 0.25, 0.2, 0.6, dust, random_direction(),
            random_direction()});
      alarms_.emplace_back(at, now_);
      break;
    case Kind::building_fell:
      decal(art::rubble, at, size * 1.4, {}, 40);
      for (int puff = 0; puff < 5; ++puff) {
        emit({art::smoke, at, 1.1, size, size * 2, dust.faded(0.7), random_direction() * size * 0.6,
              random_direction()});
      }
      break;
    case Kind::crate_taken:
      emit({art::scrap, at, 1.2, 1, 1.6, {}, {0, -1.5}});
      emit({art::ring, at, 0.6, 1, 5, color::gold});
      break;
    case Kind::no_path:
      emit({art::demolish, at, 1, 1.2});
      break;
    case Kind::zombie_spawned:
      emit({art::smoke, at, 0.7, 1.3, 2, Color::hex(0x4a3830), {}, random_direction()});
      break;
    case Kind::wave_began:
      break;
  }
}

void Effects::show_blast(Vec2 at, double radius) {
  decal(art::smoke, at, radius * 1.7, color::night.faded(0.3), 40);
  for (int puff = 0; puff < 4; ++puff) {
    emit({art::smoke, at, random_.between(0.7, 1.3), radius * 0.7, radius * 1.5, ash.faded(0.6),
          random_direction() * radius * 0.45, random_direction()});
  }
  for (int puff = 0; puff < 4; ++puff) {
    emit({art::smoke, at + random_direction() * radius * 0.25, random_.between(0.3, 0.5), radius,
          radius * 1.7, puff % 2 == 0 ? fire : Color::hex(0xff5a1c), random_direction() * radius,
          random_direction()});
  }
  emit({art::glow, at, 0.25, radius * 1.8, radius * 2.6, spark});
  emit({art::ring, at, 0.22, radius * 1.2, radius * 2.5, spark.faded(0.6)});
}

void Effects::mark_order(Vec2 at, OrderKind kind, double now) {
  particles_.push_back({.art = art::ring,
                        .at = at,
                        .life = 0.45,
                        .size = 2.2,
                        .last_size = 0.3,
                        .color = color_of(kind),
                        .born = now});
}

void Effects::emit(Particle particle) {
  particle.born = now_;
  if (particles_.size() < max_particles) particles_.push_back(particle);
}

void Effects::decal(Art art, Vec2 at, double size, Color color, double life) {
  decals_.push_back({.art = art,
                     .at = at,
                     .life = life,
                     .size = size,
                     .color = color,
                     .facing = random_direction(),
                     .born = now_});
}

Vec2 Effects::random_direction() {
  return surefoot::rotation(random_.between(0, 360)) * Vec2{1, 0};
}

void Effects::draw_decals(Painter& painter, double now) const {
  for (const Particle& decal : decals_) {
    const double left = 1 - (now - decal.born) / decal.life;
    painter.sprite(decal.art, decal.at, decal.size, decal.facing, decal.color.faded(3 * left));
  }
}

void Effects::draw_particles(Painter& painter, double now) const {
  for (const Particle& particle : particles_) {
    const double age = std::max(now - particle.born, 0.0), fraction = age / particle.life;
    if (fraction >= 1) continue;
    const double size = std::lerp(particle.size, particle.last_size, std::sqrt(fraction));
    painter.sprite(particle.art, particle.at + particle.velocity * age,
                   {size, particle.width > 0 ? particle.width : size}, particle.facing,
                   particle.color.faded(1 - fraction * fraction));
  }
}

std::vector<Vec2> Effects::alarms() const {
  std::vector<Vec2> points;
  points.reserve(alarms_.size());
  for (const auto& alarm : alarms_) points.push_back(alarm.first);
  return points;
}

}  // namespace zombeesh
