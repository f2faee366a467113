// A fixture that writes level files into a folder of its own and reads them back.
#pragma once

#include <gtest/gtest.h>

#include <surefoot/loaders.hpp>

#include "support/scratch_files.hpp"

namespace surefoot::test {

using Names = std::vector<std::string>;
using Points = std::vector<Vec3>;

// Three for each triangle.
inline Points corners(const LevelMesh& mesh) {
  Points points;
  for (const TriangleIndices& triangle : mesh.triangles) {
    for (const std::uint32_t index : triangle) points.push_back(mesh.vertices.at(index));
  }
  return points;
}

// The normal, as long as the triangle's area.
inline Vec3 area_vector(const LevelMesh& mesh, const TriangleIndices& triangle) {
  const Vec3 a = mesh.vertices.at(triangle[0]);
  return cross(mesh.vertices.at(triangle[1]) - a, mesh.vertices.at(triangle[2]) - a) / 2;
}

inline double area(const LevelMesh& mesh) {
  double sum = 0;
  for (const TriangleIndices& triangle : mesh.triangles) sum += length(area_vector(mesh, triangle));
  return sum;
}

inline Names names_of(const std::vector<std::uint32_t>& indices, const Names& table) {
  Names names;
  for (const std::uint32_t index : indices) names.push_back(table.at(index));
  return names;
}

inline testing::AssertionResult near(const Points& got, const Points& wanted,
                                     double epsilon = 1e-9) {
  if (got.size() != wanted.size()) return testing::AssertionFailure() << got.size() << " points";
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (distance(got[i], wanted[i]) <= epsilon) continue;
    return testing::AssertionFailure()
           << "point " << i << " is " << got[i].x << ", " << got[i].y << ", " << got[i].z;
  }
  return testing::AssertionSuccess();
}

class LevelFiles : public ScratchFiles {
 protected:
  explicit LevelFiles(std::string name) : name_(std::move(name)) {}

  Level3 read(const std::string& bytes, const LevelOptions& options = {}) const {
    Loaded<Level3> level = load_level(write(name_, bytes), options);
    EXPECT_TRUE(level) << level.error().message;
    return level ? *std::move(level) : Level3{};
  }

  testing::AssertionResult fails(const std::string& bytes, const std::string& cause,
                                 const LevelOptions& options = {}) const {
    return is_load_error(load_level(write(name_, bytes), options), name_, cause);
  }

  // Loading must give either a one-line error or a valid level.
  void expect_error_or_valid(const std::string& bytes) const {
    const Loaded<Level3> level = load_level(write(name_, bytes));
    if (!level) {
      EXPECT_EQ(level.error().message.find('\n'), std::string::npos);
      return;
    }
    const LevelMesh& mesh = level->mesh;
    EXPECT_EQ(names_of(mesh.objects, level->object_names).size(), mesh.triangles.size());
    EXPECT_EQ(names_of(mesh.materials, level->material_names).size(), mesh.triangles.size());
    for (const Vec3 point : corners(mesh)) EXPECT_LE(length(point), 2 * max_coordinate);
  }

  void expect_survives_mutation(const std::string& bytes, int rounds, std::size_t from = 0) const {
    Random random(bytes.size());
    for (int round = 0; round < rounds; ++round) {
      SCOPED_TRACE(round);
      expect_error_or_valid(mutated(bytes, random, from));
    }
  }

 private:
  std::string name_;
};

}  // namespace surefoot::test
