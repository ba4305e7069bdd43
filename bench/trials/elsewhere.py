"""Limits that need a simulated clock, or a player held in mid-command, and the tests of them."""

from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
RUNAWAYS = "crates/engine/src/tests/runaways.rs"
HOST = "crates/host/src"
HALL = f"{HOST}/server/hall/tests"

TESTS = [
    ("Engine: lines typed ahead", RUNAWAYS, "lines_typed_ahead"),
    ("Engine: messages waiting", RUNAWAYS, "messages_waiting"),
    ("Engine: commands without a pause", RUNAWAYS, "commands_without_a_pause"),
    ("Engine: wakings in an instant", RUNAWAYS, "wakings_in_an_instant"),
    ("Engine: worlds chained through", RUNAWAYS, "worlds_chained_through"),
    ("Server: commands-per-second", f"{HALL}/limits.rs", "commands_a_second"),
    ("Server: new-personas-per-hour", f"{HALL}/limits.rs", "new_personas_an_hour"),
    ("Server: login-seconds", f"{HALL}/limits.rs", "time_to_log_in"),
    ("Server: grace-seconds", f"{HALL}/entry.rs", "a_lost_connection_is_a_quit_after_the_grace"),
    (
        "Server: share of time for hunts",
        f"{HALL}/limits.rs",
        "hunts_that_have_used_their_time_wait_while_the_world_goes_on",
    ),
    (
        "Server: max-queued-bytes",
        f"{HOST}/telnet/tests/output.rs",
        "a_reader_that_falls_too_far_behind_has_stalled",
    ),
    (
        "Server: waits after wrong passwords",
        f"{HOST}/server/throttle.rs",
        "strangers_slow_themselves_and_barely_delay_the_owner",
    ),
    (
        "Server: hashes-at-once",
        "tests/cli/serve/limits.rs",
        "a_burst_of_logins_waits_for_one_hash_at_a_time",
    ),
    (
        "Browser: missed pings",
        f"{HOST}/web/tests/guards.rs",
        "a_tab_that_vanishes_is_found_out_by_pings_and_its_persona_leaves",
    ),
    ("Browser: rate of hunts", f"{HOST}/web/wumpus/rota.rs", "quick_requests_are_limited_in_rate"),
    (
        "Browser: share of time for hunts",
        f"{HOST}/web/wumpus/rota.rs",
        "an_address_pays_for_its_own_time_and_is_then_forgotten",
    ),
    ("Fetch: silence", "src/fetch/tests.rs", "a_silent_server_times_out"),
]


def print_table() -> int:
    """Returns how many of the tests are no longer there."""
    print("\n| Limit | Tried by `cargo test` |\n|---|---|")
    missing = 0
    for limit, file, test in TESTS:
        is_there = (PROJECT / file).is_file() and f"fn {test}(" in (PROJECT / file).read_text()
        missing += not is_there
        print(f"| {limit} | {'' if is_there else '**MISSING** '}`{test}` |")
    return missing
