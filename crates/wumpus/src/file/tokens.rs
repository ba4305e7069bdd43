//! Turns text in any language into numbers and words, and notes how deep in brackets each is.

use Kind::{Break, Key, Label, Number, Word};
use regex_lite::{Captures, Regex};

use super::FileError;

const ASIDES: &str = r#"
    # Names, keys and numbers may be in quotes, and `#`, `;` and `--` have other uses.
    (?<kept> "?\bname["']?\ *[:=]\ *(?: "(?:\\.|[^"\n])*" | '[^'\n]*' ) | ^\ *name\ *[:=][^\#/\n]*
      | """[^a-z"]*""" | ^"[^"\n]+" | "[^"\n]*"\ *: | "(?: [^a-z"\n]+ | \w+ | room\ \d+ )"
      | room\ ?\#\d | \#(?: define | 2A | \{ | \([\d\ ]*[\#()] ) | \d\ *(?:;|--) | \ \|\n\ +\d+[\ ,]+\d | TABLE )
    # Other text in quotes or a YAML block, comments, and a heading that only counts columns.
    | (?:"""|''')(?s:.*?)(?:"""|'''|\z) | "(?:\\.|[^"\n])*"? | \B['`][a-z]+[,.!]?\ [^'`=\n]*['`]
    | \ [|>][-+\d]?$ (?:\n(?:\ +(?:[^\s:-]+\ .*|[^:\n]*))?$)+ | /\*(?s:.*?)(?:\*/|\z)
    | (?: \(\*\s | \{-\s | <!-- | --\[\[ ) (?s:.*?) (?: \*\) | -\} | --> | \]\] | \z ) | \A,0,1,2(?:,3)?$
    | (?: \# | // | \bREM\b | ^% | (?:^|\ )(?: ;+[\ a-z] | (?:--|[%!'])\  ) ) .*"#;

/// Only what is in a named group is kept.
const PIECES: &str = r#"
    # Numbers that are no room: sizes, tunnels' own numbers, comparisons and BASIC's lines.
      \[\d*\][a-z] | (?:\[\d+\]){1,2}; | \b\d\ (?:tunnels|exits|doors) | \btunnel\ \d"?(?:\ ?[:=]|\ to)
    | [=<>!+-]=\ *\d+ | [a-z_]\w*\ *(?:::|==) | \#2A | \b(?:none|nil|null)\b | (?:\d+\ *|\b)(?<data>DATA)
    # Numbers that say which room is meant: `cave[1] =`, `1.` and `1:`.
    | \[(?<index>\d+)\](?:\[\d\])?\ *[=.] (?:\ *(?:new\ )?room\(\d+,)? | ^\ *(?<item>\d+)[.)][\ \t]
    | (?:room[\ _]?|r|node)?(?<label>\d+)["']?\ *(?:[:=]|-+>|→|--|-\ )
    | (?<open>[(\[{]) | (?<close>[)\]}]) | (?<end>\n) | r(?<room>\d+)\b
    | (?<key>[a-z_]\w*["'*]*\ *[:=]) | (?<typed>\d+)(?:[ui]\d+|[ui]size|u)\b
    | (?<word> rooms?_? | node | -\d\w* | \d+[.-]+\d*[1-9]\w* | \d*[a-z_][\wÀ-ῼ]* | [À-ῼぁ-\x{fffd}]+ ) | (?<number>\d+)(?:\.0+)?"#;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number(usize),
    /// A number that is marked as its room's own.
    Label(usize),
    Word,
    Key,
    /// The end of a line, or of what was in brackets.
    Break,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) line: usize,
    pub(super) depth: usize,
}

/// A run of bare numbers. Taking it as one match is much quicker than trying every choice at each.
const TABLE: &str = r"(?: ^\ *\d | \[ ) [\d\s,:\[\]]* (?: [\[\]] | $ )";

/// In `source`, spaces and case mean nothing, the first choice that fits wins, and [`TABLE`] may be named.
pub(super) fn pattern(source: &str) -> Result<Regex, FileError> {
    let source = source.replace("TABLE", TABLE);
    Regex::new(&format!("(?xim){source}")).map_err(|it| FileError(it.to_string()))
}

pub(super) fn without_asides(text: &str) -> Result<String, FileError> {
    let kept = |it: &Captures| it[0].replace(|c| it.name("kept").is_none() && c != '\n', "");
    Ok(pattern(ASIDES)?.replace_all(&text.replace("\r\n", "\n").replace('\r', "\n"), kept).into())
}

pub(super) fn read(text: &str) -> Result<Vec<Token<'_>>, FileError> {
    let (pieces, mut tokens, mut line, mut depth) = (pattern(PIECES)?, Vec::new(), 1, 0);
    for piece in pieces.captures_iter(text) {
        let kept = pieces.capture_names().zip(piece.iter()).find_map(|(group, it)| group.zip(it));
        let Some((group, text)) = kept.map(|(group, it)| (group, it.as_str())) else { continue };
        let kind = match group {
            "open" => None,
            "end" | "close" => (group == "end" || depth > 0).then_some(Break),
            "index" | "item" | "label" => Some(text.parse().map_or(Word, Label)),
            "room" | "typed" | "number" => Some(text.parse().map_or(Word, Number)),
            _ => Some(if group == "key" { Key } else { Word }),
        };
        depth = depth + usize::from(group == "open") - usize::from(group == "close" && depth > 0);
        tokens.extend(kind.map(|kind| Token { kind, text, line, depth }));
        line += usize::from(group == "end");
    }
    Ok(tokens)
}

/// Whether a word or key is in `list`, in which `*` stands for any ending.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let word = word.trim_matches([':', '=', ' ', '"', '\'']);
    let start = |stem: &str| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
    let fits = |it: &str| it.strip_suffix('*').map_or(word.eq_ignore_ascii_case(it), start);
    word.starts_with(char::is_alphabetic) && list.split('|').any(fits)
}
