layout(origin_upper_left) in vec4 gl_FragCoord;

void main() { gl_FragData[0] = gl_FragCoord; }
