// A vertex `main` cannot return, or be called.

void main() {
    return;
 // ^^^^^^^ error[E0502]: a vertex program's `main` cannot contain `return`
}
void again() { main(); }
//             ^^^^^^ error[E0408]: `main` cannot be called
