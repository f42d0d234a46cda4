// Stands in for the classes of android.graphics that bindings use. Each call is written down.
package android.graphics

val calls = mutableListOf<String>()

open class Shader

open class ColorFilter

interface Setters {
    private fun note(method: String, name: String, vararg values: Any) {
        calls += "$method $name ${values.joinToString(" ")}".trim()
    }

    fun setFloatUniform(name: String, x: Float) = note("float", name, x)
    fun setFloatUniform(name: String, x: Float, y: Float) = note("float", name, x, y)
    fun setFloatUniform(name: String, x: Float, y: Float, z: Float) = note("float", name, x, y, z)
    fun setFloatUniform(name: String, values: FloatArray) = note("floats", name, values.size)
    fun setIntUniform(name: String, x: Int) = note("int", name, x)
    fun setIntUniform(name: String, x: Int, y: Int) = note("int", name, x, y)
    fun setIntUniform(name: String, values: IntArray) = note("ints", name, values.size)
    fun setColorUniform(name: String, color: Int) = note("argb", name, color)
    fun setColorUniform(name: String, color: Long) = note("long", name, color)
    fun setInputShader(name: String, shader: Shader) = note("shader", name)
    fun setInputColorFilter(name: String, filter: ColorFilter) = note("filter", name)
    fun setInputXfermode(name: String, xfermode: RuntimeXfermode) = note("xfermode", name)
}

class RuntimeShader(val text: String) : Shader(), Setters

class RuntimeColorFilter(val text: String) : ColorFilter(), Setters

class RuntimeXfermode(val text: String) : Setters
