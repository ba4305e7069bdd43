//! `mudlark publish`, and saves as files. The page itself is played in `e2e/published.test.js`.

use crate::play::play;
use crate::support::{Sandbox, assert_shows, shared};

/// Runs it with a stand-in for the WebAssembly, and returns what it says.
fn publish(sandbox: &Sandbox, world: &str) -> String {
    sandbox.write("player.wasm", "\0asm");
    let output = sandbox.run(&["publish", world, "-o", "page.html", "--player", "player.wasm"]);
    assert_eq!(output.success(), "");
    output.stderr
}

#[test]
#[cfg(not(feature = "publish"))]
fn a_build_that_cannot_publish_gives_the_commands_for_one_that_can() {
    let sandbox = Sandbox::new();
    let commands = "\n    rustup target add wasm32-unknown-unknown\n    \
                    cargo install --locked --path . --features publish\n";
    assert_shows(sandbox.run(&["publish", "-o", "page.html"]).failure(), &[commands]);
    assert!(!sandbox.path("page.html").exists());
}

#[test]
fn a_page_bears_its_worlds_title_and_a_broken_world_leaves_it_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "cove"]).success();
    assert_eq!(publish(&sandbox, "cove"), "Wrote page.html. It plays cove.\n");
    let page = sandbox.read("page.html");
    assert_shows(&page, &["<title>COVE</title>"]);

    sandbox.write("BAD.TXT", "*name\tbad\n@lost\n");
    let broken = sandbox.run(&["publish", "BAD.TXT", "-o", "page.html", "--player", "player.wasm"]);
    assert_shows(broken.failure(), &["missing-include", "BAD.TXT:2"]);
    assert_eq!(sandbox.read("page.html"), page);
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_goes_with_the_valley_and_its_terms_are_printed() {
    let said = publish(&Sandbox::new(), &shared("worlds/mud1"));
    assert_shows(&said, &["non-profit use only", "and valley", "shows the world's notice"]);
}

#[test]
fn an_exported_game_carries_on_in_another_data_folder() {
    let (here, there) = (Sandbox::new(), Sandbox::new());
    let shown = play(&here, &[], "get trowel\n/export\n/export\n/export ada-foreshore.json\n");
    assert_shows(&shown, &["ada-foreshore.json.", "ada-foreshore-2.json.", "already exists"]);
    there.write("save.json", here.read("ada-foreshore.json")).write("cut.json", "{");
    let resumed = there.run_with_input(&["play", "--import", "save.json"], "inv\n");
    assert_shows(resumed.success(), &["Ada carries on from that save.", "trowel"]);
    let refused = there.run(&["play", "--import", "cut.json"]);
    assert_shows(refused.failure(), &["cut.json: ", "Nothing has changed."]);
}
