//! Each line of a scenario script is a step or an error, and a blessed script runs.
#![no_main]

use std::sync::Arc;

use mudlark_authoring::script::{Runner, bless};
use mudlark_fuzz::{WORLDS, assert_printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let script = mudlark_muddl::decode(bytes);
    // A long wait is slow by design, as every second of it is played.
    if script.lines().any(|line| line.contains("/wait") && line.trim().len() > "/wait 99".len()) {
        return;
    }
    let runner = || Runner::new(Arc::clone(&WORLDS[0]), &WORLDS[1..]);
    let (mut first, mut is_sound) = (runner(), true);
    for error in script.lines().filter_map(|line| first.step(line).err()) {
        assert_printable(&error.to_string());
        is_sound = false;
    }
    first.finish().failures.iter().for_each(|failure| assert_printable(&failure.to_string()));
    if is_sound {
        let blessed = bless(runner(), &script).expect("a script that has just run");
        let mut second = runner();
        blessed.script.lines().for_each(|line| _ = second.step(line).expect("a blessed line"));
    }
});
