//! Shaders in the string literals of other languages.
