// The renderer's GLSL. Positions are relative to the camera, so floats are precise enough anywhere.
#pragma once

namespace surefoot::app::explore::shaders {

inline constexpr const char* surface_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;  // w is the Y of the face normal.
layout(location = 2) in vec4 color;   // a holds the crease bits.
uniform mat4 model, projection;
uniform vec3 grid_offset;
uniform float cell, all_edges;
out vec3 place, shading_normal, grid, edge_distance;
flat out vec3 paint, grid_normal;
flat out float face_y;

void main() {
  place = (model * vec4(position, 1)).xyz;
  shading_normal = mat3(model) * normal.xyz;
  grid = position / cell + grid_offset;
  grid_normal = abs(normal.xyz);
  paint = color.rgb;
  face_y = normal.w;
  // Barycentric coordinates: each is 0 along one edge, unless that edge is not to be drawn.
  int creases = all_edges > 0.0 ? 7 : int(color.a * 255.0 + 0.5);
  vec3 hidden = vec3(equal(ivec3(creases) & ivec3(1, 2, 4), ivec3(0)));
  edge_distance = max(vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2))), hidden);
  gl_Position = projection * vec4(place, 1);
}
)";

inline constexpr const char* surface_fragment = R"(
in vec3 place, shading_normal, grid, edge_distance;
flat in vec3 paint, grid_normal;
flat in float face_y;
uniform mat4 to_shadow;
uniform sampler2DShadow shadow_map;
uniform vec3 sun, haze;
uniform float cell, shadow_texel, haze_distance, slope_cosine, checks;
out vec4 pixel;

float sunlight(vec3 n) {
  if (shadow_texel == 0.0) return 1.0;
  vec3 at = (to_shadow * vec4(place + n * shadow_texel * 2.0, 1)).xyz;
  float outside = smoothstep(0.85, 1.0, max(abs(at.x), max(abs(at.y), at.z)));
  at = at * 0.5 + 0.5;
  float lit = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 aside = (vec2(i & 1, i >> 1) - 0.5) / 2048.0;
    lit += textureLod(shadow_map, vec3(at.xy + aside, at.z - 0.0002), 0.0);
  }
  return max(lit / 4.0, outside);
}

// A checkerboard of one-metre squares, from -1 to 1. It fades out before it would alias.
float checkers() {
  vec3 n = grid_normal;
  vec2 at = n.y >= 0.7 * max(n.x, n.z) ? grid.xz : (n.x > n.z ? grid.zy : grid.xy);
  vec2 blur = fwidth(at) + 1e-5;
  vec2 wave = clamp((abs(fract(at * 0.5 - 0.25) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0);
  return wave.x * wave.y * (1.0 - smoothstep(0.2, 0.7, max(blur.x, blur.y)));
}

float outline() {
  vec3 per_pixel = fwidth(edge_distance) + 1e-7;
  vec3 line = 1.0 - smoothstep(0.3, 1.3, edge_distance / per_pixel);
  line *= 1.0 - smoothstep(0.12, 0.5, per_pixel);  // Small triangles would be all outline.
  return max(line.x, max(line.y, line.z));
}

void main() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 n = normalize(shading_normal + vec3(0, 1e-9, 0)) * side;
  vec3 color = paint;
  if (slope_cosine > 0.0) {
    float up = face_y * side;
    color = up >= slope_cosine - 2e-5 ? vec3(0.42, 0.76, 0.50)
                                      : (up > 0.017 ? vec3(0.92, 0.36, 0.24) : vec3(0.8));
  }
  color *= (1.0 + 0.035 * checks * checkers()) * (1.0 - 0.4 * outline());

  // Ambient light differs on every side, and a lamp at the eye fades with distance, so that shape
  // and depth are visible indoors too.
  float range = length(place);
  float direct = max(dot(n, sun), 0.0) * sunlight(n);
  vec3 ambient = mix(vec3(0.25, 0.23, 0.21), vec3(0.46, 0.51, 0.60), n.y * 0.5 + 0.5);
  ambient *= 1.0 + 0.36 * n.x - 0.18 * n.z;
  float lamp = (0.15 + 0.85 * max(dot(n, -place / range), 0.0)) / (1.0 + range / (9.0 * cell));
  vec3 light = ambient + vec3(0.58, 0.51, 0.39) * (direct + 0.8 * lamp * (1.0 - direct));
  color *= pow(light, vec3(1.0 / 1.8));
  pixel = vec4(mix(color, haze, 1.0 - exp(-range / haze_distance)), 1);
}
)";

inline constexpr const char* depth_vertex = R"(
layout(location = 0) in vec3 position;
uniform mat4 model, projection;
void main() { gl_Position = projection * (model * vec4(position, 1)); }
)";

inline constexpr const char* depth_fragment = "void main() {}";

// One triangle that covers the screen, behind everything.
inline constexpr const char* sky_vertex = R"(
layout(location = 0) in vec2 position;
uniform vec3 ahead, right, up;
out vec3 way;
void main() {
  way = ahead + right * position.x + up * position.y;
  gl_Position = vec4(position, 1, 1);
}
)";

inline constexpr const char* sky_fragment = R"(
in vec3 way;
uniform vec3 haze;
out vec4 pixel;
void main() {
  float rise = normalize(way).y;
  vec3 pole = rise > 0.0 ? vec3(0.33, 0.54, 0.85) : vec3(0.20, 0.24, 0.32);
  pixel = vec4(mix(haze, pole, sqrt(abs(rise))), 1);
}
)";

inline constexpr const char* debug_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform mat4 projection;
out vec4 ink;
void main() {
  ink = color;
  // A depth bias toward the camera, against z-fighting with the surface underneath.
  gl_Position = projection * vec4(position * 0.998, 1);
}
)";

inline constexpr const char* debug_fragment = R"(
in vec4 ink;
out vec4 pixel;
void main() { pixel = ink; }
)";

}  // namespace surefoot::app::explore::shaders
