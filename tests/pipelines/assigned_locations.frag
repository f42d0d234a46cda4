// Spells out the locations that assigned_locations.vert must be given, and leaves its output's open.

layout(location=0) in float atZero;
layout(location=1) in float atOne;
layout(location=2) in float atTwoAndThree[2];
layout(location=4) in float atFour;

out float4 color;

void main() {
    color = float4(atZero, atOne, atTwoAndThree[0], atTwoAndThree[1] * 10 + atFour);
}
