using System.Numerics;

namespace Surefoot;

/// <summary>The cosine and sine of an angle. The default is no rotation.</summary>
public record struct Rotation2(double Cos, double Sin)
{
    /// <summary>Turns +X toward +Y, with the same bits on every machine.</summary>
    public static Rotation2 FromDegrees(double degrees) => Native.sft2_rotation_by(degrees);
}

/// <summary>A quaternion. The default is no rotation.</summary>
public record struct Rotation3(double X, double Y, double Z, double W)
{
    /// <summary>Turns right-handed about an axis, with the same bits on every machine.</summary>
    public static Rotation3 FromDegrees(Vec3 axis, double degrees) => Native.sft3_rotation_by(axis, degrees);

    /// <summary>Loses nothing.</summary>
    public static implicit operator Rotation3(Quaternion from) => new(from.X, from.Y, from.Z, from.W);

    /// <summary>Rounds to floats.</summary>
    public static explicit operator Quaternion(Rotation3 from) =>
        from == default ? Quaternion.Identity : new((float)from.X, (float)from.Y, (float)from.Z, (float)from.W);
}
