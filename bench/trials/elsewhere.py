"""Limits that need a simulated clock, a browser or an inside view, and the tests of them."""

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
    ("Browser: rate of hunts", f"{HOST}/web/wumpus/rota.rs", "quick_requests_are_limited_in_rate"),
    (
        "Browser: share of time for hunts",
        f"{HOST}/web/wumpus/rota.rs",
        "an_address_pays_for_its_own_time_and_is_then_forgotten",
    ),
    (
        "Server: bytes that count as a command",
        f"{HALL}/limits.rs",
        "each_64_bytes_of_a_line_count_as_another_command",
    ),
    (
        "Server: first waits after wrong passwords",
        f"{HOST}/server/throttle.rs",
        "the_wait_begins_at_half_a_second_and_doubles",
    ),
    (
        "Server: wait for what is overheard",
        f"{HALL}/faults.rs",
        "a_batch_is_one_write_to_each_player_that_it_concerns",
    ),
    ("Server: time between saves", f"{HALL}/saving.rs", "a_persona_is_written_every_minute"),
    (
        "Server: stall before /healthz fails",
        f"{HOST}/web/tests/routes.rs",
        "health_follows_the_game_and_its_store",
    ),
    ("Browser: width", f"{HOST}/web/mud/message.rs", "widths_are_clamped"),
    (
        "Browser: paragraphs and lines kept",
        "e2e/mud.test.js",
        "a reload keeps the last 200 paragraphs and lines",
    ),
    ("Atlas: entries in a list", "e2e/atlas.test.js", "a list stops at 300 entries"),
    ("Play: columns of prose", f"{HOST}/screen/layout.rs", "prose_is_never_wider_than_100_columns"),
    (
        "Play: time between saves",
        f"{HOST}/solo/tests.rs",
        "the_game_saves_itself_each_minute_and_on_save",
    ),
    (
        "Play: likeness of worlds",
        f"{HOST}/solo/resuming.rs",
        "worlds_are_alike_if_they_share_more_than_half_of_the_smaller",
    ),
    ("Fetch: silence", "src/fetch/tests.rs", "a_server_may_be_slow_but_not_silent"),
    (
        "Fetch: time in all",
        "src/fetch/tests.rs",
        "a_download_that_never_falls_silent_still_has_only_so_long",
    ),
]


def print_table() -> int:
    """Returns how many of the tests are no longer there."""
    print("\n| Limit | Tried by the test |\n|---|---|")
    missing = 0
    for limit, file, test in TESTS:
        source = (PROJECT / file).read_text() if (PROJECT / file).is_file() else ""
        is_there = f"fn {test}(" in source or f'test("{test}"' in source
        missing += not is_there
        print(f"| {limit} | {'' if is_there else '**MISSING** '}`{test}` |")
    return missing
