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

#[test]
fn every_command_has_examples_a_manual_page_and_completions() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(&["--help"]);
    let listed = help.success().lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&command| !matches!(command, "" | "help"))
        .collect();
    assert!(commands.contains(&"play") && commands.contains(&"manual"), "{commands:?}");

    sandbox.run(&["manual", "man/man1"]).success();
    let completions = sandbox.run(&["completions", "bash"]);
    for command in commands {
        assert!(sandbox.run(&[command, "--help"]).success().contains("Example"), "{command}");
        assert!(sandbox.path(&format!("man/man1/mudlark-{command}.1")).exists(), "{command}");
        assert!(completions.success().contains(&format!("mudlark,{command})")), "{command}");
    }
    assert!(sandbox.run(&["manual"]).success().contains(".TH mudlark 1"));
}
