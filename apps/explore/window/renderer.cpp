#include "explore/window/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "explore/window/debug_geometry.hpp"
#include "explore/window/shaders.hpp"

namespace surefoot::app::explore {
namespace {

constexpr int shadow_side = 2048;
constexpr Vec3 haze_color = {0.80, 0.86, 0.92};

Vec3 toward_sun() { return normalized(Vec3{0.5, 0.8, -0.38}); }

Matrix projection_of(const View& view) {
  return matrix_of({{{view.right / view.spread.x, 0},
                     {view.up / view.spread.y, 0},
                     {view.ahead * (1 - 1e-6), -2 * view.near},
                     {view.ahead, 0}}});
}

// The sun's orthographic projection of the cube about `center`.
Matrix sun_projection(Vec3 center, double half) {
  const Vec3 away = -toward_sun(), right = normalized(cross(away, {0, 1, 0}));
  const auto row = [&](Vec3 axis) { return std::pair(axis / half, -dot(axis, center) / half); };
  return matrix_of({{row(right), row(cross(right, away)), row(away), {{}, 1}}});
}

Matrix model_matrix(const Rotation3& turn, Vec3 origin) {
  const Rotation3 back = {-turn.x, -turn.y, -turn.z, turn.w};
  return matrix_of({{{back * Vec3{1, 0, 0}, origin.x},
                     {back * Vec3{0, 1, 0}, origin.y},
                     {back * Vec3{0, 0, 1}, origin.z},
                     {{}, 1}}});
}

// The character's own shape, with a visor that shows where it faces.
RenderMesh figure(const Shape3& shape, const CharacterDef3& def, std::uint32_t color) {
  RenderMesh render_mesh = make_render_mesh(shape, color);
  const double r = def.radius;
  const double y = def.shape == CharacterShape3::ellipsoid ? 0.7 * def.height : def.height - r;
  const Ellipsoid visor = {{0, y, 0.62 * r}, {0.72 * r, 0.3 * r, 0.5 * r}};
  render_mesh.push_back(make_render_mesh(visor, 0x283040)[0]);
  return render_mesh;
}

// A zombie of a few boxes, as thousands are drawn. `size` is its radius, height and radius.
RenderMesh zombie_figure(Vec3 size) {
  constexpr std::uint32_t skin = 0x7fb85a, shirt = 0x8a4a3c, trousers = 0x3c4660;
  constexpr std::pair<Box3, std::uint32_t> parts[] = {
      {{{-0.58, 0, -0.28}, {-0.06, 0.45, 0.28}}, trousers},
      {{{0.06, 0, -0.28}, {0.58, 0.45, 0.28}}, trousers},
      {{{-0.62, 0.45, -0.36}, {0.62, 0.82, 0.36}}, shirt},
      {{{-0.92, 0.72, -0.2}, {-0.62, 0.79, 1.3}}, skin},
      {{{0.62, 0.72, -0.2}, {0.92, 0.79, 1.3}}, skin},
      {{{-0.42, 0.83, -0.3}, {0.42, 1, 0.54}}, skin}};
  const auto scaled = [&](Vec3 v) { return Vec3{v.x * size.x, v.y * size.y, v.z * size.z}; };
  LevelMesh mesh;
  for (std::uint32_t i = 0; i < std::size(parts); ++i) {
    add_drawing(mesh, Box3{scaled(parts[i].first.min), scaled(parts[i].first.max)}, i);
  }
  return make_render_mesh(mesh, Shading::flat, [&](std::size_t triangle) {
    return parts[mesh.objects[triangle]].second;
  });
}

}  // namespace

Renderer::Piece::Piece(const Patch& patch)
    : origin(patch.origin),
      radius(patch.radius),
      vertices(sizeof(Vertex), {{3, GL_FLOAT, offsetof(Vertex, position)},
                                {4, GL_SHORT, offsetof(Vertex, normal)},
                                {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)}}) {
  vertices.fill(patch.vertices.data(), patch.vertices.size(), GL_STATIC_DRAW);
}

Renderer::Renderer()
    : surface_(shaders::surface_vertex, shaders::surface_fragment),
      depth_(shaders::depth_vertex, shaders::depth_fragment),
      sky_(shaders::sky_vertex, shaders::sky_fragment),
      debug_(shaders::debug_vertex, shaders::debug_fragment),
      screen_(2 * sizeof(float), {{2, GL_FLOAT, 0}}),
      debug_vertices_(sizeof(DebugVertex), {{3, GL_FLOAT, offsetof(DebugVertex, position)},
                                            {4, GL_UNSIGNED_BYTE, offsetof(DebugVertex, color)}}),
      shadow_map_(shadow_side) {
  constexpr float corners[] = {-1, -1, 3, -1, -1, 3};
  screen_.fill(corners, 3, GL_STATIC_DRAW);
}

Renderer::Model Renderer::upload(const RenderMesh& render_mesh) {
  return {render_mesh.begin(), render_mesh.end()};
}

void Renderer::refresh_models(const Explorer& explorer) {
  const Game& game = explorer.game();
  const auto model_of = [&](CharacterId id, std::uint32_t color) {
    const World3& world = game.world();
    return upload(figure(world.body_info(id)->shape, *world.settings(id), color));
  };
  if (stage_ != explorer.stage()) {
    stage_ = explorer.stage();
    level_ = upload(stage_->render_mesh);
    props_.clear();
    for (const MovingProp& moving : game.moving_props()) {
      props_.push_back(upload(stage_->props[moving.prop].render_mesh));
    }
    if (game.actors().size() > 1) wanderer_ = model_of(game.actors()[1].id, 0x9a6ad0);
    if (const Actor& last = game.actors().back(); last.is_crate) {
      crate_ = upload(make_render_mesh(game.world().body_info(last.id)->shape, 0xe08030));
    }
    shadows_are_static_ = false;
  }
  const CharacterDef3 def = game.hero_settings();
  if (hero_.empty() || def.radius != hero_look_.radius || def.height != hero_look_.height ||
      def.shape != hero_look_.shape) {
    hero_look_ = def;
    hero_ = model_of(game.hero().id, 0x2f7ff0);
  }
  if (const Horde* horde = explorer.horde()) {
    const CharacterDef3 zombie = horde->settings();
    const Vec3 size = {zombie.radius, zombie.height, zombie.radius};
    if (std::exchange(zombie_size_, size) != size) zombie_ = upload(zombie_figure(size));
  }
}

std::vector<Renderer::Placed> Renderer::gather(const Explorer& explorer) const {
  const Game& game = explorer.game();
  const Camera& camera = explorer.camera;
  std::vector<Placed> scene = {{&level_, {}}};
  for (std::size_t i = 0; i < props_.size(); ++i) {
    scene.push_back({&props_[i], game.drawn_pose(game.moving_props()[i].id, explorer.blend())});
  }
  for (const Actor& actor : game.actors()) {
    Pose3 pose = game.drawn_pose(actor.id, explorer.blend());
    if (actor.id != game.hero().id) {
      pose.rotation = rotation({0, 1, 0}, actor.heading);
      scene.push_back({actor.is_crate ? &crate_ : &wanderer_, pose, true});
      continue;
    }
    // A box does not turn when its player does.
    if (hero_look_.shape != CharacterShape3::box)
      pose.rotation = rotation({0, 1, 0}, actor.heading);
    const double above = camera.position.y - pose.position.y;
    const bool in_the_way =
        ground_distance(camera.position, pose.position) < 2.2 * hero_look_.radius &&
        above > -hero_look_.radius && above < hero_look_.height + hero_look_.radius;
    if ((camera.flying ? stage_->start.has_value() : camera.third_person) && !in_the_way) {
      scene.push_back({&hero_, pose, true});
    }
  }
  if (explorer.horde() == nullptr) return scene;
  for (const Zombie& zombie : explorer.horde()->zombies()) {
    scene.push_back({&zombie_, {zombie.position, rotation({0, 1, 0}, zombie.heading)}, true});
  }
  return scene;
}

void Renderer::draw(const Explorer& explorer, const View& view, const DisplayOptions& shown,
                    int width, int height) {
  refresh_models(explorer);
  const std::vector<Placed> scene = gather(explorer);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_BLEND);
  if (shown.shadows) draw_shadows(scene, view, stage_->source.units);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (shown.smooth) multisample_.begin(width, height);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw_surfaces(scene, explorer, view, shown);
  draw_sky(view);
  draw_debug_geometry(explorer, view, shown);
  if (shown.smooth) multisample_.end();
}

void Renderer::draw_shadows(const std::vector<Placed>& scene, const View& view, double units) {
  const Box3& bounds = stage_->level.bounds;
  ShadowCube wanted = {(bounds.min + bounds.max) / 2, stage_->size() * 0.6};
  const double reach =
      80 * units * std::exp2(std::ceil(std::log2(std::max(1.0, view.clearance / (15 * units)))));
  if (wanted.half > 1.3 * reach) {
    // The cube follows the camera in large steps, so shadows neither shimmer nor are redrawn every
    // frame.
    const bool near_enough =
        shadow_cube_.half == reach && distance(shadow_cube_.center, view.eye) < reach / 4;
    wanted = near_enough ? shadow_cube_ : ShadowCube{view.eye, reach};
  }
  const bool same = wanted.half == shadow_cube_.half && wanted.center == shadow_cube_.center;
  if (std::exchange(shadows_are_static_, scene.size() == 1) && shadows_are_static_ && same) return;
  shadow_cube_ = wanted;

  shadow_map_.begin();
  // With depth clamping, geometry between the sun and the cube still casts shadows.
  glEnable(GL_DEPTH_CLAMP);
  depth_.use();
  depth_.set("projection", sun_projection({}, shadow_cube_.half));
  for (const Placed& placed : scene) {
    for (const Piece& piece : *placed.model) {
      const Vec3 origin =
          placed.pose.position + placed.pose.rotation * piece.origin - shadow_cube_.center;
      if (length(cross(origin, toward_sun())) > 1.42 * shadow_cube_.half + piece.radius) continue;
      depth_.set("model", model_matrix(placed.pose.rotation, origin));
      piece.vertices.draw(GL_TRIANGLES);
    }
  }
  glDisable(GL_DEPTH_CLAMP);
}

void Renderer::draw_surfaces(const std::vector<Placed>& scene, const Explorer& explorer,
                             const View& view, const DisplayOptions& shown) const {
  const double cell = stage_->source.units;
  surface_.use();
  shadow_map_.bind_texture();
  surface_.set("projection", projection_of(view));
  surface_.set("to_shadow",
               sun_projection(shadow_cube_.center - view.eye, std::max(shadow_cube_.half, 1e-9)));
  surface_.set("shadow_texel", shown.shadows ? 2 * shadow_cube_.half / shadow_side : 0);
  surface_.set("sun", toward_sun());
  surface_.set("haze", haze_color);
  surface_.set("haze_distance", std::max({400 * cell, 2 * stage_->size(), 8 * view.clearance}));
  surface_.set("cell", cell);
  surface_.set("all_edges", shown.triangles ? 1 : 0);
  const double slope_cosine = shown.slopes ? forward(explorer.tuning().def.slope).z : 0;
  for (const Placed& placed : scene) {
    surface_.set("slope_cosine", placed.is_character ? 0 : slope_cosine);
    surface_.set("checks", placed.is_character ? 0 : 1);
    for (const Piece& piece : *placed.model) {
      const Vec3 origin = placed.pose.position + placed.pose.rotation * piece.origin;
      if (!view.may_see(origin, piece.radius)) continue;
      const Vec3 cells = piece.origin / cell;
      surface_.set("grid_offset",
                   Vec3{std::fmod(cells.x, 2), std::fmod(cells.y, 2), std::fmod(cells.z, 2)});
      surface_.set("model", model_matrix(placed.pose.rotation, origin - view.eye));
      piece.vertices.draw(GL_TRIANGLES);
    }
  }
}

void Renderer::draw_sky(const View& view) const {
  sky_.use();
  sky_.set("ahead", view.ahead);
  sky_.set("right", view.right * view.spread.x);
  sky_.set("up", view.up * view.spread.y);
  sky_.set("haze", haze_color);
  screen_.draw(GL_TRIANGLES);
}

void Renderer::draw_debug_geometry(const Explorer& explorer, const View& view,
                                   const DisplayOptions& shown) {
  const DebugGeometry debug = debug_geometry(explorer, view, shown);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  debug_.use();
  debug_.set("projection", projection_of(view));
  debug_vertices_.fill(debug.triangles.data(), debug.triangles.size(), GL_STREAM_DRAW);
  debug_vertices_.draw(GL_TRIANGLES);
  debug_vertices_.fill(debug.lines.data(), debug.lines.size(), GL_STREAM_DRAW);
  debug_vertices_.draw(GL_LINES);
  glDepthMask(GL_TRUE);
}

}  // namespace surefoot::app::explore
