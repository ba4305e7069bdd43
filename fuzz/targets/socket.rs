//! Whatever a browser sends, its lines are clean and can be played.
#![no_main]

libfuzzer_sys::fuzz_target!(|frames: &str| {
    mudlark_host::fuzzing::socket(&mudlark_fuzz::hosted(), frames);
});
