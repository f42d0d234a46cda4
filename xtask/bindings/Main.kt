// Calls each generated setter, and checks what reaches Android.
import android.graphics.Shader
import android.graphics.calls
import com.example.effects.Filter
import com.example.effects.Large
import com.example.effects.Probe
import com.example.effects.StringBindings
import java.io.File

fun main() {
    with(Probe()) {
        check(shader.text == File("src/main/agsl/probe.agsl").readText())
        setTime(1f)
        setTime_(2f, 3f)
        set_(4f, 5f, 6f)
        setSteps(7)
        setCell(8, 9)
        setTint(10)
        setTint(11L)
        setTurn(FloatArray(4))
        setOne(IntArray(1))
        setDelete(Shader())
    }
    with(Filter()) {
        setFirst(colorFilter)
        setCombine(StringBindings().xfermode)
    }
    val expected = "float time 1.0, float Time 2.0 3.0, float _ 4.0 5.0 6.0, int steps 7, int cell 8 9, " +
        "argb tint 10, long tint 11, floats turn 4, ints one 1, shader delete, filter first, xfermode combine"
    check(calls.joinToString() == expected) { calls }
    check(Probe.childValues == "values")
    check(Large.SOURCE == File("src/main/agsl/large.agsl").readText())
}
