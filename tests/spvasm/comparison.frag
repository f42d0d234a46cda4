// Structs are compared field by field.
struct Cell { int2 at; float height; };
uniform Cell first;
uniform Cell second;
out int same;

void main() {
    same = int(first == second);
}
