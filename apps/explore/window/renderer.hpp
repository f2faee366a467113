// Draws the scene: sunlight and shadows, outlines on creases, and a one-metre checkerboard.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "explore/window/gl.hpp"
#include "explore/window/view.hpp"

namespace surefoot::app::explore {

/// Needs an OpenGL context for as long as it lives.
class Renderer {
 public:
  Renderer();

  /// The size is in pixels.
  void draw(const Explorer& explorer, const View& view, const DisplayOptions& shown, int width,
            int height);

 private:
  struct Piece {
    explicit Piece(const Patch& patch);

    Vec3 origin;
    double radius;
    VertexArray vertices;
  };
  using Model = std::deque<Piece>;
  struct Placed {
    const Model* model;
    Pose3 pose;
    bool is_character = false;
  };
  // The cube that the shadow map covers.
  struct ShadowCube {
    Vec3 center;
    double half = 0;
  };

  static Model upload(const RenderMesh& render_mesh);
  void refresh_models(const Explorer& explorer);
  [[nodiscard]] std::vector<Placed> gather(const Explorer& explorer) const;
  void draw_shadows(const std::vector<Placed>& scene, const View& view, double units);
  void draw_surfaces(const std::vector<Placed>& scene, const Explorer& explorer, const View& view,
                     const DisplayOptions& shown) const;
  void draw_sky(const View& view) const;
  void draw_debug_geometry(const Explorer& explorer, const View& view, const DisplayOptions& shown);

  Program surface_, depth_, sky_, debug_;
  VertexArray screen_, debug_vertices_;
  MultisampleBuffer multisample_;
  DepthMap shadow_map_;
  ShadowCube shadow_cube_;
  // Whether the shadow map holds only the static level, and so can be reused.
  bool shadows_are_static_ = false;

  std::shared_ptr<const Stage> stage_;
  Model level_, hero_, wanderer_, crate_, zombie_;
  std::deque<Model> props_;  // Those that move.
  CharacterDef3 hero_look_;
  Vec3 zombie_size_;
};

}  // namespace surefoot::app::explore
