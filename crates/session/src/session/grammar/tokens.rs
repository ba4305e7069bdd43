//! Cuts a line into words and marks.

use mudlark_muddl::{Meaning, Particle};

use super::lexicon::Lexicon;

/// The marks that may open speech, as keyboards and word processors make them.
pub(super) const QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '\'', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word<'a> {
    /// In lower case.
    pub(super) text: &'a str,
    pub(super) meaning: Option<Meaning>,
    /// Where it is in the line.
    pub(super) start: usize,
    pub(super) end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(Word<'a>),
    /// A comma or `and`, which joins either things or commands.
    And,
    /// A full stop, `then`, or the like.
    Stop,
    /// The start of speech, with its place.
    Quote(usize),
    /// The start of converse mode, with its place.
    Converse(usize),
}

impl Word<'_> {
    pub(super) fn is(&self, spellings: &[&str]) -> bool {
        spellings.contains(&self.text)
    }

    pub(super) fn is_particle(&self, particles: &[Particle]) -> bool {
        matches!(self.meaning, Some(Meaning::Particle(it)) if particles.contains(&it))
    }

    pub(super) fn is_thing(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Kind(_) | Meaning::Class(_)))
    }

    pub(super) fn is_direction(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Direction(_)))
    }

    pub(super) fn is_verb(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Verb(_)))
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// `line` must be in lower case.
pub(super) fn tokenize<'a>(line: &'a str, words: Lexicon<'a>) -> Vec<Token<'a>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    let mut verb = None;
    while let Some(mark) = line[start..].chars().next() {
        let rest = &line[start..];
        if mark.is_alphanumeric() {
            let (text, length) = first_word(rest, words);
            let mut word = Word { text, meaning: words.meaning(text), start, end: start + length };
            if !matches!(tokens.last(), Some(Token::Word(_))) && words.may_begin(text) {
                verb = word.meaning;
            } else if let Some((length, kinds)) = words.0.things_named(rest, verb)
                && let Some(&kind) = kinds.first()
            {
                let (text, meaning) = (&rest[..length], Some(Meaning::Kind(kind)));
                word = Word { text, meaning, start, end: start + length };
            }
            tokens.push(match word.meaning {
                None | Some(Meaning::Particle(Particle::And)) if text == "and" => Token::And,
                None | Some(Meaning::Particle(Particle::And)) if text == "then" => Token::Stop,
                _ => Token::Word(word),
            });
            start = word.end;
            continue;
        }
        tokens.extend(match mark {
            ',' | '&' => Some(Token::And),
            '.' | ';' | ':' | '!' | '?' | '…' => Some(Token::Stop),
            // Unless it is a hyphen, as in "well-worn".
            '-' if words.may_begin(first_word(rest[1..].trim_start(), words).0) => {
                Some(Token::Stop)
            }
            ')' => Some(Token::Converse(start)),
            _ => QUOTES.contains(&mark).then_some(Token::Quote(start)),
        });
        start += mark.len_utf8();
    }
    tokens
}

/// A command in which a word could mean several things, with the one that `answer` picks instead.
pub(super) fn clarified(command: &str, answer: &str, words: Lexicon) -> Option<String> {
    let answer = answer.trim_start_matches("the ").trim_end_matches(" one");
    let word = |token| if let Token::Word(word) = token { Some(word) } else { None };
    let all: Vec<_> = tokenize(command, words).into_iter().map(word).collect::<Option<_>>()?;
    let verb = all.first().filter(|_| !words.may_begin(letters(answer)))?.meaning;
    // The game asks about the last.
    all.iter().rev().find_map(|word| {
        let (_, kinds) = words.0.things_named(word.text, verb).filter(|it| it.1.len() > 1)?;
        let picks_one = |name: &String| {
            let named = words.world().kinds_named(name).filter(|it| it.0 == name.len());
            named.is_some_and(|it| it.1.iter().filter(|it| kinds.contains(it)).count() == 1)
        };
        let name =
            [answer.into(), format!("{answer} {}", word.text)].into_iter().find(picks_one)?;
        Some([&command[..word.start], &name, &command[word.end..]].concat())
    })
}

fn letters(text: &str) -> &str {
    &text[..text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len())]
}

/// A word, and the length that it takes up. That includes a possessive ending, or the second half
/// of what the world spells as one word, as in "north-east" and "iron key".
fn first_word<'a>(text: &'a str, words: Lexicon<'a>) -> (&'a str, usize) {
    let first = letters(text);
    let after = &text[first.len()..];
    if let Some(ending) = after.strip_prefix(['\'', '’']) {
        return (first, text.len() - ending.len() + letters(ending).len());
    }
    let second = after.strip_prefix([' ', '-']).map_or("", letters);
    match words.compound(first, second) {
        Some(whole) => (whole, first.len() + 1 + second.len()),
        None => (first, first.len()),
    }
}
