// A variable without a location takes the lowest that is free. An array takes one per element.

in float2 corner;
in float two;
layout(location=1) in float one;

out float atOne;
layout(location=0) out float atZero;
out float atTwoAndThree[2];
out float atFour;

void main() {
    atZero = one;
    atOne = two;
    atTwoAndThree = float[2](3, 4);
    atFour = 5;
    sk_Position = corner.xy01;
}
