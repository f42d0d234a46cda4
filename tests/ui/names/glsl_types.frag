// GLSL's type names work unless the program declares them.

uniform sampler2D image;
float mat3 = 2;
void main() {
    vec4 v = vec4(mat3);
    sk_FragColor = sample(image, v.xy);
}
