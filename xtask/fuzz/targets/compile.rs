//! Any text compiles to a well-formed module or to errors. The last two bytes choose the options.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use sksl_stress::{mutate, properties};

fuzz_target!(|data: &[u8]| {
    if let Some((source, choice)) = data.split_last_chunk() {
        properties::compiles(
            &String::from_utf8_lossy(source),
            &properties::options(u16::from_le_bytes(*choice)),
        );
    }
});

// Changed bytes seldom get past the parser, so most changes are made to whole tokens.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let Some((source, choice)) = data[..size].split_last_chunk::<2>().filter(|_| !seed.is_multiple_of(4))
    else {
        return fuzzer_mutate(data, size, max_size);
    };
    let changed = [mutate::once(&String::from_utf8_lossy(source), seed.into()).as_bytes(), choice].concat();
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
