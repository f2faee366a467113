// Runs each public static method of the classes whose names end in "Tests", from the project's root.
// It needs only the SDK, so the checks run without a NuGet feed.
using System.Reflection;

int passed = 0, failed = 0;
foreach (Type type in Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal)))
{
    foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        try
        {
            test.Invoke(null, null);
            ++passed;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"{type.Name}.{test.Name}: {error.InnerException}");
            ++failed;
        }
    }
}
Console.WriteLine($"{passed} passed, {failed} failed");
return failed == 0 && passed > 0 ? 0 : 1;
