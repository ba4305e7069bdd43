//! Asks a player as its worker does. The pages themselves are tested in `e2e`.

use mudlark_session::fixtures::{assert_shows, wharf_text};

use super::*;

/// A page, and what its browser has stored.
struct Page {
    player: Player,
    records: BTreeMap<String, String>,
    downloads: Vec<Value>,
}

impl Page {
    fn open(records: BTreeMap<String, String>) -> Self {
        let player = Player::new(Environment {
            seed: || 1,
            calendar: || (1_800_000_000, 0),
            clock: Default::default,
        });
        let mut page = Self { player, records, downloads: Vec::new() };
        assert_eq!(page.load(&[("WHARF.TXT", &wharf_text())])["title"], "WHARF");
        page
    }

    fn reload(self) -> (Self, String) {
        let mut page = Self::open(self.records);
        let shown = page.start(Some("ada"));
        (page, shown)
    }

    fn ask(&mut self, request: Value, bytes: &str) -> Value {
        serde_json::from_str(&self.player.answer(format!("{request}\n{bytes}").as_bytes())).unwrap()
    }

    fn load(&mut self, files: &[(&str, &str)]) -> Value {
        let sizes: Vec<_> = files.iter().map(|(name, text)| (name, text.len())).collect();
        self.ask(
            json!({"load": {"files": sizes}}),
            &files.iter().map(|it| it.1).collect::<String>(),
        )
    }

    /// Returns the frames.
    fn turn(&mut self, request: Value, bytes: &str) -> String {
        let mut turn = self.ask(request, bytes);
        assert_eq!(turn["error"], Value::Null);
        self.records.append(&mut serde_json::from_value(turn["records"].take()).unwrap());
        self.downloads.append(turn["downloads"].as_array_mut().unwrap());
        turn["frames"].as_array().unwrap().iter().flat_map(Value::as_str).collect()
    }

    fn start(&mut self, name: Option<&str>) -> String {
        self.turn(json!({"start": {"records": self.records, "name": name}}), "")
    }

    fn play(&mut self, lines: &[&str]) -> String {
        let request = |line| {
            let message = json!({"type": "line", "text": line}).to_string();
            json!({"play": {"milliseconds": 0, "message": message}})
        };
        lines.iter().map(|line| self.turn(request(line), "")).collect()
    }
}

fn playing() -> Page {
    let mut page = Page::open(BTreeMap::new());
    assert_shows(&page.start(None), &["hello", "What is your name?"]);
    page.play(&["ada", "f"]);
    page
}

#[test]
fn every_line_outlasts_a_reload() {
    let mut page = playing();
    page.play(&[
        "/transcript",
        "/save start",
        "get coin",
        "n",
        "write log, Ada was here",
        "/plain",
    ]);
    let (mut page, shown) = page.reload();
    assert_shows(
        &shown,
        &["Welcome back", "Shed.", "Ada was here", r#""items":["coin"]"#, "\"map\""],
    );
    assert_shows(&page.play(&["/restore start", "/plain"]), &["Restored", "Wharf.", " off"]);
    page.play(&["/pause"]);
    assert_shows(page.downloads[0]["text"].as_str().unwrap(), &["*get coin\n", "*/pause\n"]);
    assert_shows(&page.start(None), &["What is your name? [Ada]"]);
    page.play(&["", "/pause"]);
    assert_eq!(page.downloads.len(), 1);
}

#[test]
fn what_the_player_is_shown_as_time_passes_is_stored() {
    let mut page = playing();
    page.play(&["fuse"]);
    let before = page.records.clone();
    assert_shows(&page.turn(json!({"play": {"milliseconds": 30_000}}), ""), &["\"text\""]);
    assert_ne!(page.records, before);
}

#[test]
fn a_save_goes_from_one_browser_to_another() {
    let mut here = playing();
    here.play(&["get coin", "n", "/export"]);
    assert_eq!(here.downloads[0]["name"], "ada-wharf.json");
    let mut there = Page::open(BTreeMap::new());
    there.start(None);
    assert_shows(&there.ask(json!({"import": {}}), "{").to_string(), &["Nothing has changed"]);
    there.turn(json!({"import": {}}), here.downloads[0]["text"].as_str().unwrap());
    assert_shows(&there.reload().1, &["Shed.", r#""items":["coin"]"#]);
}

#[test]
fn a_damaged_record_is_named_and_left_alone() {
    for key in ["accounts", "games", "games/0/game"] {
        let mut records = playing().records;
        *records.get_mut(key).unwrap() = "{".into();
        let mut page = Page::open(records.clone());
        assert_shows(&page.start(Some("ada")), &["damaged"]);
        page.play(&["look"]);
        assert_eq!(page.records, records);
    }
}

#[test]
fn a_world_that_does_not_load_leaves_the_game_on() {
    let mut page = playing();
    let error =
        page.load(&[("WHARF.TXT", &wharf_text().replace("*rooms", "@lost\n*rooms"))])["error"]
            .take();
    assert_shows(error.as_str().unwrap(), &["error[missing-include]", "--> WHARF.TXT:"]);
    let choices = &page.load(&[("ONE.TXT", &wharf_text()), ("TWO.TXT", &wharf_text())])["choices"];
    assert_eq!(*choices, json!(["one", "two"]));
    assert_shows(&page.play(&["n"]), &["Shed."]);
}

#[test]
fn a_wumpus_deal_is_the_same_game_each_time() {
    let mut page = playing();
    let mut ask = |path, body| page.ask(json!({"wumpus": {"path": path, "body": body}}), "");
    assert_eq!(ask("cave", json!({"cave": 0}))["rooms"].as_array().unwrap().len(), 20);
    let dealt = ask("game", json!({"cave": 0}));
    assert_eq!(ask("game", json!({"cave": 0, "deal": dealt["deal"]})), dealt);
    assert_shows(&ask("cave", json!({"cave": 9}))["error"].to_string(), &["0 to 5"]);
}
