#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_resolution;
uniform sampler2D u_tex0;
uniform vec2 u_tex0Resolution = u_resolution; // of the image
varying vec2 v_texcoord;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    gl_FragColor = (texture2D(u_tex0, uv) + texture2D(u_tex0, v_texcoord)) / 8.0;
}
