// Arrays that are returned, compared, or copied inside a struct.
struct Polygon { vec2 points[3]; int count; };

int[2] pair(int a) { return int[2](a, a + 1); }

Polygon moved(Polygon shape, float by) {
    for (int i = 0; i < 3; i++) shape.points[i].x += by;
    return shape;
}

bool check(int one) {
    Polygon shape;
    shape.points[one] = vec2(2, 5);
    Polygon copy = moved(shape, 1.0);
    return copy.points[one] == vec2(3, 5) && copy.points[2] == vec2(1, 0) && shape.points[1].x == 2.0
        && pair(one) == int[](1, 2) && pair(4)[one] == 5;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
