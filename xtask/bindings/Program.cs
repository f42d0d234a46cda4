// Calls each generated setter, and checks what reaches SkiaSharp.
using System;
using System.IO;
using App;
using SkiaSharp;

internal static class Program
{
    private static void Expect(string actual, string expected)
    {
        if (actual != expected) throw new InvalidOperationException($"expected {expected}, got {actual}");
    }

    private static void Main()
    {
        Expect(Probe.Source, File.ReadAllText("Shaders/probe.sksl"));
        Expect(Large.Source, File.ReadAllText("Shaders/large.sksl"));
        using (var probe = new Probe())
        {
            probe.SetTime(1);
            probe.SetTime_(2, 3);
            probe.SetSteps(4);
            probe.SetCell(5, 6);
            probe.SetTint(new SKColorF { Alpha = 7 });
            probe.SetOne(new[] { 8 });
            probe.SetDelete(new SKShader());
            Expect(
                probe.ToShader().Description,
                "[time, float 1][Time, 2 floats to 3][_, 3 floats to 0][steps, int 4][cell, 2 ints to 6]" +
                "[tint, 4 floats to 7][turn, 4 floats to 0][points, 18 floats to 0][one, 1 ints to 8]" +
                "[__proto__, float 0][constructor, float 0]delete");
        }
        using (var filter = new Filter())
        using (var blender = new StringBindings())
        {
            filter.SetGlow(new SKColorF { Blue = 9 });
            filter.SetFirst(new SKColorFilter());
            filter.SetCombine(blender.ToBlender());
            Expect(filter.ToColorFilter().Description, "[glow, 3 floats to 9]first combine");
        }
    }
}
