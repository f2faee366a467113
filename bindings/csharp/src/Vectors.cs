using System;
using System.Numerics;

namespace Surefoot;

/// <summary>A point or a direction, in doubles. Y runs down.</summary>
public record struct Vec2(double X, double Y)
{
    /// <summary>Loses nothing.</summary>
    public static implicit operator Vec2(Vector2 from) => new(from.X, from.Y);

    /// <summary>Rounds to floats.</summary>
    public static explicit operator Vector2(Vec2 from) => new((float)from.X, (float)from.Y);

    /// <summary>The sum.</summary>
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);

    /// <summary>The difference.</summary>
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);

    /// <summary>The opposite.</summary>
    public static Vec2 operator -(Vec2 a) => a * -1;

    /// <summary>Scales it.</summary>
    public static Vec2 operator *(Vec2 a, double factor) => new(a.X * factor, a.Y * factor);

    /// <summary>Divides each coordinate.</summary>
    public static Vec2 operator /(Vec2 a, double divisor) => new(a.X / divisor, a.Y / divisor);

    /// <summary>Its distance from the origin.</summary>
    public readonly double Length() => Math.Sqrt(X * X + Y * Y);
}

/// <summary>A point or a direction, in doubles. Y runs up.</summary>
public record struct Vec3(double X, double Y, double Z)
{
    /// <summary>Loses nothing.</summary>
    public static implicit operator Vec3(Vector3 from) => new(from.X, from.Y, from.Z);

    /// <summary>Rounds to floats.</summary>
    public static explicit operator Vector3(Vec3 from) => new((float)from.X, (float)from.Y, (float)from.Z);

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => a * -1;

    /// <summary>Scales it.</summary>
    public static Vec3 operator *(Vec3 a, double factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

    /// <summary>Divides each coordinate.</summary>
    public static Vec3 operator /(Vec3 a, double divisor) => new(a.X / divisor, a.Y / divisor, a.Z / divisor);

    /// <summary>Its distance from the origin.</summary>
    public readonly double Length() => Math.Sqrt(X * X + Y * Y + Z * Z);
}

/// <summary>An axis-aligned box.</summary>
public record struct Box2(Vec2 Min, Vec2 Max);

/// <summary>An axis-aligned box.</summary>
public record struct Box3(Vec3 Min, Vec3 Max);
