//! Whatever a telnet client sends, its lines are clean and can be played.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    mudlark_host::fuzzing::telnet(&mudlark_fuzz::hosted(), bytes);
});
