//! The bundled world.

use crate::support::Sandbox;

#[test]
fn it_is_the_default_world_and_checks_clean() {
    let checked = Sandbox::new().run(&["check", "--json", "--deny", "warnings"]);
    let report: serde_json::Value = serde_json::from_str(checked.success()).unwrap();
    assert_eq!(report["diagnostics"], serde_json::json!([]));
    assert!(report["counts"]["rooms"].as_u64().unwrap() >= 60, "{report}");
    assert!(report["counts"]["mobiles"].as_u64().unwrap() >= 5, "{report}");
}
