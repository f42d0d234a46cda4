// Only two directives exist.

#version 300
#extension one : require
#extension two : disable
#extension three : maybe
// @1..25 error[E0105]: malformed `#extension`
#extension four : warn // trailing
//                    ^^^^^^^^^^^^ error[E0105]: a line break must follow `#extension four : warn`
#version 100
// @1..13 error[E0105]: `#version` must come first
#define SIZE 4
// @1..8 error[E0105]: unknown directive `#define`
int after = missing;
//          ^^^^^^^ error[E0201]: unknown name `missing`
