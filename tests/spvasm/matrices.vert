// Products are single instructions; sums go column by column.
uniform float2x2 m;
in float2 corner;

void main() {
    sk_Position = ((m + float2x2(1)) * corner).xy01;
}
