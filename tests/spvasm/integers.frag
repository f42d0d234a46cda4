// Signed `%` is made of a division, since Vulkan leaves it undefined for negative operands.
in int a;
in uint b;
out int remainder;
out uint bits;

void main() {
    remainder = a % 3;
    bits = (b >> 4) ^ ~(b % 5);
}
