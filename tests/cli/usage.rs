//! What the command line does before any command runs.

use crate::support::Sandbox;

#[test]
fn the_version_is_the_packages() {
    let output = Sandbox::new().run(&["--version"]);
    assert_eq!(output.success(), format!("mudlark {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn an_unknown_flag_is_bad_usage() {
    let output = Sandbox::new().run(&["--frobnicate"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("--frobnicate"), "{output:?}");
}
