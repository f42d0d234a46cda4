// A point of three pixels in the middle of the target.

void main() {
    sk_Position = float4(0, 0, 0, 1);
    sk_PointSize = 1;
    sk_PointSize += 2;
}
