//! Any text parses, with every span inside it.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sksl_stress::properties::parses(&String::from_utf8_lossy(data)));
