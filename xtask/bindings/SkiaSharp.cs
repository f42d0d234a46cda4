// Stands in for the types of SkiaSharp that bindings use. Each uniform and child is written down.
using System;
using System.Collections.Generic;

namespace SkiaSharp
{
    public abstract class SKObject { public string Description = ""; }
    public class SKShader : SKObject { }
    public class SKColorFilter : SKObject { }
    public class SKBlender : SKObject { }

    public struct SKColorF { public float Red, Green, Blue, Alpha; }

    public class SKRuntimeEffect
    {
        public static SKRuntimeEffect CreateShader(string sksl, out string errors) => Create(out errors);
        public static SKRuntimeEffect CreateColorFilter(string sksl, out string errors) => Create(out errors);
        public static SKRuntimeEffect CreateBlender(string sksl, out string errors) => Create(out errors);

        public SKShader ToShader(SKRuntimeEffectUniforms u, SKRuntimeEffectChildren c) => Make<SKShader>(u, c);
        public SKColorFilter ToColorFilter(SKRuntimeEffectUniforms u, SKRuntimeEffectChildren c) => Make<SKColorFilter>(u, c);
        public SKBlender ToBlender(SKRuntimeEffectUniforms u, SKRuntimeEffectChildren c) => Make<SKBlender>(u, c);

        private static SKRuntimeEffect Create(out string errors)
        {
            errors = "";
            return new SKRuntimeEffect();
        }

        private static T Make<T>(SKRuntimeEffectUniforms uniforms, SKRuntimeEffectChildren children) where T : SKObject, new() =>
            new T { Description = string.Join("", uniforms.Values) + string.Join(" ", children.Names) };
    }

    public readonly ref struct SKRuntimeEffectUniform
    {
        public readonly string Text;
        private SKRuntimeEffectUniform(FormattableString text) => Text = FormattableString.Invariant(text);
        public static implicit operator SKRuntimeEffectUniform(float value) => new SKRuntimeEffectUniform($"float {value}");
        public static implicit operator SKRuntimeEffectUniform(int value) => new SKRuntimeEffectUniform($"int {value}");
        public static implicit operator SKRuntimeEffectUniform(float[] values) => new SKRuntimeEffectUniform($"{values.Length} floats to {values[values.Length - 1]}");
        public static implicit operator SKRuntimeEffectUniform(int[] values) => new SKRuntimeEffectUniform($"{values.Length} ints to {values[values.Length - 1]}");
    }

    public sealed class SKRuntimeEffectUniforms : IDisposable
    {
        public readonly Dictionary<string, string> Values = new Dictionary<string, string>();
        public SKRuntimeEffectUniforms(SKRuntimeEffect effect) { }
        public SKRuntimeEffectUniform this[string name] { set => Values[name] = value.Text; }
        public void Dispose() => Values.Clear();
    }

    public readonly struct SKRuntimeEffectChild
    {
        public static implicit operator SKRuntimeEffectChild(SKShader shader) => default;
        public static implicit operator SKRuntimeEffectChild(SKColorFilter filter) => default;
        public static implicit operator SKRuntimeEffectChild(SKBlender blender) => default;
    }

    public class SKRuntimeEffectChildren
    {
        public readonly List<string> Names = new List<string>();
        public SKRuntimeEffectChildren(SKRuntimeEffect effect) { }
        public SKRuntimeEffectChild? this[string name] { set => Names.Add(name); }
    }
}
