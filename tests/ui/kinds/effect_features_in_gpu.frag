// Children and precision qualifiers are for effects.

uniform shader child;
//             ^^^^^ error[E0409]: a child `shader` is not available in a fragment program
highp float x;
// @1..12 error[E0409]: `highp` is not available in a fragment program
