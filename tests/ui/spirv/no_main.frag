// Only compiling needs an entry point.
// @1..1 error[E0801]: there is no `main` to compile
// options: --compile

void helper() {}
