#include <gtest/gtest.h>

#include <cmath>

#include "math/frame.hpp"
#include "support/random.hpp"

namespace surefoot {
namespace {

TEST(Trigonometry, AgreesWithTheStandardLibrary) {
  test::Random random(1);
  for (int i = 0; i < 10000; ++i) {
    const double degrees = random.between(-1000, 1000);
    const long double radians = degrees * (3.14159265358979323846264338L / 180);
    const auto [sin, cos] = detail::sine_cosine(degrees);
    ASSERT_NEAR(sin, static_cast<double>(std::sin(radians)), 4e-15) << degrees;
    ASSERT_NEAR(cos, static_cast<double>(std::cos(radians)), 4e-15) << degrees;
  }
}

TEST(Trigonometry, QuarterTurnsAreExact) {
  EXPECT_TRUE((forward(0) == Vec3{0, 0, 1}));
  EXPECT_TRUE((forward(90) == Vec3{1, 0, 0}));
  EXPECT_TRUE((forward(-180) == Vec3{0, 0, -1}));
  EXPECT_TRUE((forward(630) == Vec3{-1, 0, 0}));
}

TEST(Trigonometry, AnglesWrapBelowAFullTurn) {
  EXPECT_EQ(wrap_degrees(-1), 359);
  EXPECT_EQ(wrap_degrees(720), 0);
  EXPECT_EQ(wrap_degrees(-1e-30), 0);
}

TEST(Rotation, IsRightHanded) {
  EXPECT_LT(distance(rotation({0, 1, 0}, 90) * Vec3{0, 0, 1}, Vec3{1, 0, 0}), 1e-15);
  EXPECT_TRUE((rotation(90) * Vec2{1, 0} == Vec2{0, 1}));
}

template <int D>
void check_frames() {
  test::Random random(D);
  for (int i = 0; i < 1000; ++i) {
    const Pose<D> outer = {random.point<D>(9), random.turn<D>()};
    const Pose<D> inner = {random.point<D>(9), random.turn<D>()};
    const Vec<D> point = random.point<D>(9);
    const detail::Frame<D> both(detail::compose(outer, inner));
    const Vec<D> expected =
        outer.position + outer.rotation * (inner.position + inner.rotation * point);
    ASSERT_LT(distance(both.to_world(point), expected), 1e-13);
    ASSERT_LT(distance(both.to_local(expected), point), 1e-13);

    const Rotation<D> middle = detail::interpolate(outer, inner, 0.5).rotation;
    const double first_half = detail::rotation_chord(outer.rotation, middle);
    ASSERT_NEAR(first_half, detail::rotation_chord(middle, inner.rotation), 1e-12);
    ASSERT_LE(first_half, std::sqrt(2.0) + 1e-12);
  }
}

TEST(Frame, ComposesInvertsAndInterpolatesIn2D) { check_frames<2>(); }
TEST(Frame, ComposesInvertsAndInterpolatesIn3D) { check_frames<3>(); }

TEST(Pose, BadNumbersAreRejected) {
  EXPECT_FALSE(detail::checked(Pose3{{NAN, 0, 0}, {}}));
  EXPECT_FALSE(detail::checked(Pose3{{}, {0, 0, 0, 0}}));
  EXPECT_FALSE(detail::checked(Pose2{{}, rotation(INFINITY)}));
  EXPECT_EQ(detail::checked(Pose3{{}, {0, 0, 0, 4}})->rotation.w, 1);
}

}  // namespace
}  // namespace surefoot
