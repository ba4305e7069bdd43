//! The settings in a file, none of which is passed over in silence.

use std::collections::BTreeMap;

use super::tokens::{is_among, pattern};
use super::{FileError, Finding, fault};
use crate::{Stock, cave::printable};

const THINGS: [&str; 3] = ["pits", "bats", "arrows"];
const NUMERALS: &str = "no|one|two|three|four|five|six|seven|eight|nine|ten";
/// Keys that describe a file or a room, and ask nothing of the game.
const DESCRIPTIONS: &str = "id|name|sep|title|author|desc*|level|version|edition|year|date|size|\
    count|total*|room*|cave*|node*|tunnel*|edge*|exit*|degree|width|height|x|y|format|schema*";
const PIECES: &str = r#" [\n{}] | TABLE | (?:\d+[\ \t]+|cave\ )+\d+ | \w*THINGs?[\[\d] | [a-z_]\w*\ *:: | the\ THING\b
    | \bname["']?\ *[:=]\ *(?<quoted> "(?:\\.|[^"\n])*" | '[^'\n]*' ) | ^\ *name\ *[:=](?<name>.*[^,\n])
    # `pits,2`, `NUM_PITS: u8 = 2` and the like; then `2 pits`; then hazards that are placed, or are columns.
    | (?<setting> (?: ^[-*|"\ ]*THINGs?"?\ *(?:[,;|]|-\ ) | ^\d+\ THINGs\ *=
        | (?: ^\ {0,3}THING | \w*THING(?: s?[\ _-]?(?:count|num|left|remaining|colonies) | s ) )["'*+]*
        (?: \ *(?: :\ *[a-z]\w*\ *= | :?=>? | :[\ *]* | <- | \ is\ | \ are\  )(?:\s*\{?\s*"?count"?:)? | > )? )
        [\ \t"']*[({]?(?: (?<count>NUMBER)(?:ne|\.0+|u\w*)?\b | (?:[-\[]\s*|at\ |in\ )?(?:rooms?\ )?\d )
        (?<more> \.\d | % | \ *[-+*/]\ *\w | [\ ,]+(?:and\ |or\ |to\ )?\d )?
      | \b(?<lead>NUMBER)\ (?:bottomless\ |crooked\ |super\ ?)?(?: THINGs | (?-i:THING) )\b
      | \w*THINGs?(?:_rooms?)?"?:\ *(?:true|\[?[1-9]) | \bTHINGs?[,;\t]THING )
    # Any other key, which asks for something if it has a number or is assigned a word.
    | (?<start>^)?(?<key>[a-z_]\w*)"?\ *(?: (?<asks>:\ *"?\d+"?\ *(?:[,}]|$)) | (?<is>=\ *\w+ | (?<bare>\ \d+$)) | [:=] )"#;

#[derive(Default)]
pub(super) struct Settings {
    /// The lines and values that each of [`THINGS`] is given, and `rooms`.
    counts: [Vec<(usize, usize)>; 3],
    pub(super) rooms: Vec<(usize, usize)>,
    /// By how far in they are, since rooms may have names too.
    names: BTreeMap<(usize, bool), Vec<Option<String>>>,
    pub(super) unused: Vec<Finding>,
}

/// Blanks out the settings, so that their numbers are not taken for rooms.
pub(super) fn take(text: &mut String) -> Result<Settings, FileError> {
    let (all, mut found, mut keys) = (text.clone(), Settings::default(), BTreeMap::new());
    let (mut line, mut braces, mut is_indented) = (1, 0, false);
    let is_plain = !text.contains(['(', '[', '{']);
    let pieces = PIECES.replace("THING", "(?:pit|bat|arrow)");
    for it in pattern(&pieces.replace("NUMBER", &format!(r"\d+|{NUMERALS}")))?.captures_iter(&all) {
        let (said, range) = (it[0].to_ascii_lowercase(), it.get(0).map_or(0..0, |it| it.range()));
        let group = |name| it.name(name).map(|it| it.as_str());
        let line_start = said.rfind('\n').map(|at| &all[range.start + at + 1..]);
        is_indented = line_start.map_or(is_indented, |it| it.starts_with(' '));
        if let Some(name) = group("quoted").or(group("name")).map(str::trim) {
            let name = serde_json::from_str(name).unwrap_or(Some(name.trim_matches('\'').into()));
            found.names.entry((braces, is_indented)).or_default().push(name);
            text.replace_range(range, &" ".repeat(said.len()));
        } else if group("setting").is_some() {
            let which = THINGS.iter().position(|it| said.contains(&it[..3])).unwrap_or(0);
            let count = group("lead").or(group("count")).filter(|_| group("more").is_none());
            let numeral = |word| NUMERALS.split('|').position(|it| is_among(word, it));
            let count = count.and_then(|it| it.parse().ok().or(numeral(it)));
            let why = format!("`{}` needs one number", THINGS[which]);
            found.counts[which].push((line, count.map_or(fault(line, &why), Ok)?));
            text.replace_range(range, &said.replace(|c| !"\n{(".contains(c), " "));
        } else if let Some(key) = group("key") {
            let is_typed = is_plain || key.starts_with(char::is_lowercase);
            let asks = group("asks").or(group("start").and(group("is")).filter(|_| is_typed));
            let is_outer = braces == 1 || braces == 0 && !is_indented;
            let size = said.split(|c: char| !c.is_numeric()).find_map(|it| it.parse().ok());
            found.rooms.extend(size.filter(|_| is_outer && key == "rooms").map(|it| (line, it)));
            let is_sure = is_outer && asks.and(group("bare")).is_none();
            keys.entry(key).or_insert(vec![]).push((line, asks.is_some(), is_sure));
        }
        line += said.matches('\n').count();
        braces = (braces + said.matches('{').count()).saturating_sub(said.matches('}').count());
    }
    // A key that every room has asks nothing of the game, and nor do a program's variables.
    let is_program = pattern(r"\w\(|\bDATA\ *\d")?.is_match(&all);
    for (key, uses) in keys.into_iter().filter(|it| it.1.len() < 6) {
        let ((line, asks, is_sure), word) = (uses[0], key.to_lowercase().replace('_', ""));
        let word = word.trim_start_matches("num").trim_start_matches("max");
        let meant = THINGS.iter().find(|it| word.len() < 9 && strsim::osa_distance(word, it) <= 1);
        let is_unknown = asks && !is_program && !word.is_empty() && !is_among(word, DESCRIPTIONS);
        let why = match meant {
            _ if is_program && (!asks || !is_sure || THINGS.contains(&word)) => continue,
            Some(&it) if it == word => "needs one number".into(),
            Some(it) => format!("is not a setting; did you mean `{it}`?"),
            None if is_unknown => "is not a setting; there are name, pits, bats and arrows".into(),
            _ => continue,
        };
        let message = format!("`{}` {why}", printable(key));
        // An inner key may be for another game, and `Maze 2` a title, so those are only noted.
        if is_sure || asks && meant.is_some() {
            return fault(line, &message);
        }
        found.unused.push(Finding { line, cut_off: false, unused: true, message });
    }
    Ok(found)
}

impl Settings {
    /// Among several caves, a count is given once for them all, or once for each.
    pub(super) fn of(&self, cave: usize, caves: usize) -> Result<(Stock, Option<&str>), FileError> {
        let mut it = Stock::default();
        for (given, own) in self.counts.iter().zip([&mut it.pits, &mut it.bats, &mut it.arrows]) {
            let given = if given.len() == caves { &given[cave..=cave] } else { given };
            if let Some([(one, _), two]) = given.array_windows().find(|it| it[0].1 != it[1].1) {
                return fault(two.0, &format!("this was already set on line {one}"));
            }
            *own = given.first().map_or(*own, |it| it.1);
        }
        let names = self.names.values().next().filter(|it| it.len() == caves);
        Ok((it, names.and_then(|it| it[cave].as_deref()).filter(|it| !it.is_empty())))
    }
}
