//! Courtesies: rewrites a line into one that the original's parser accepts, or holds it back.
//! No rule is changed, and a word that the world has a use for keeps it.

mod words;

use mudlark_engine::{Flag, Status};
use mudlark_muddl::{Builtin, Meaning, Particle, VerbId, closest};

use words::Lexicon;
pub(super) use words::known_words;

/// The marks that end a command.
const TERMINATORS: [char; 4] = [',', '.', ':', '-'];
/// The marks after which the parser reads no more commands: speech, a comment, conversation.
const QUOTES: [char; 3] = ['"', ';', ')'];

/// What people type, and the words that a world may have for it.
const ALIASES: [(&[&str], &[&str]); 4] = [
    (&["i", "inv", "inventory"], &["inventory", "i", "inv"]),
    (&["x", "examine"], &["examine", "look", "l"]),
    (&["l", "look"], &["look", "l"]),
    (&["take", "get"], &["get", "take"]),
];

/// A command begins with this word, which means nothing here.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Unknown<'a>(&'a str);

impl Unknown<'_> {
    pub(super) fn explain(&self, known: &[String]) -> String {
        let word: String = self.0.chars().take(30).collect();
        match closest(&word, known.iter().map(String::as_str)) {
            Some(guess) => format!("\"{word}\" means nothing here. Did you mean \"{guess}\"?"),
            None => format!("\"{word}\" means nothing here. For a few words that do, type /help."),
        }
    }
}

/// Writes the line that the player meant in `out`.
pub(super) fn rewrite<'a>(
    line: &'a str,
    status: Status,
    out: &mut String,
) -> Result<(), Unknown<'a>> {
    out.clear();
    if status.is(Flag::Asked) || status.is(Flag::Conversing) {
        out.push_str(line);
        return Ok(());
    }
    let mut writer = Writer { words: Lexicon(status), out };
    let mut rest = line;
    loop {
        // An empty command would repeat the last one.
        rest = writer.skip_separators(rest);
        if rest.is_empty() {
            return Ok(());
        }
        if !writer.out.is_empty() {
            writer.out.push_str(". ");
        }
        rest = writer.command(rest)?;
    }
}

/// The next word of this command, and what follows it.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = skip_filler(text);
    let length = text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    (length > 0).then(|| text.split_at(length))
}

/// Skips the blanks and marks that the parser would.
fn skip_filler(text: &str) -> &str {
    text.trim_start_matches(|c: char| {
        !c.is_alphanumeric() && !TERMINATORS.contains(&c) && !QUOTES.contains(&c)
    })
}

/// A message without the comma before it or the quotation marks round it.
fn message(text: &str) -> &str {
    let text = text.trim();
    let text = text.strip_prefix([',', ':']).unwrap_or(text).trim_start();
    let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    quoted.filter(|inner| !inner.contains('"')).unwrap_or(text)
}

/// Each method that writes a command returns what is left of the line.
struct Writer<'w> {
    words: Lexicon<'w>,
    out: &'w mut String,
}

impl Writer<'_> {
    fn skip_separators<'a>(&self, mut text: &'a str) -> &'a str {
        loop {
            text = skip_filler(text);
            text = match (text.strip_prefix(TERMINATORS), next_word(text)) {
                (Some(rest), _) => rest,
                (_, Some((word, rest))) if self.words.is_joint(word) => rest,
                (_, Some((word, rest))) if self.words.is_noise(word) => rest,
                _ => return text,
            };
        }
    }

    fn command<'a>(&mut self, text: &'a str) -> Result<&'a str, Unknown<'a>> {
        let Some((first, rest)) = next_word(text) else { return Ok(self.all_of(text)) };
        let meaning = self.words.meaning(first);
        if meaning.is_none() && self.words.is_player(first) {
            return Ok(self.all_of(text));
        }
        let verb = if let Some(Meaning::Verb(verb)) = meaning { Some(verb) } else { None };
        let is = |spelling: &str| first.eq_ignore_ascii_case(spelling);
        let courteous = if is("say") {
            self.say(meaning, rest)
        } else if is("pick") {
            self.pick_up(verb, rest)
        } else if is("give") {
            self.give(first, meaning, rest)
        } else if verb.map_or(is("tell"), |verb| self.words.runs(verb, Builtin::Tell)) {
            self.tell(verb.map(|_| first), rest)
        } else {
            None
        };
        if let Some(rest) = courteous {
            return Ok(rest);
        }
        match meaning {
            Some(Meaning::Level(_) | Meaning::Particle(Particle::Shout)) => Ok(self.all_of(text)),
            Some(Meaning::Verb(verb)) if self.words.reads_a_tail(verb) => Ok(self.all_of(text)),
            Some(_) => Ok(self.remainder(text)),
            None => {
                let (_, spellings) = (ALIASES.iter())
                    .find(|(typed, _)| typed.iter().any(|alias| is(alias)))
                    .ok_or(Unknown(first))?;
                self.out.push_str(self.words.verb_among(spellings).ok_or(Unknown(first))?);
                Ok(self.remainder(rest))
            }
        }
    }

    fn all_of(&mut self, text: &str) -> &'static str {
        self.out.push_str(text);
        ""
    }

    /// Copies up to the end of this command.
    fn remainder<'a>(&mut self, text: &'a str) -> &'a str {
        let mut rest = text;
        while let Some((_, after)) = next_word(rest).filter(|(word, _)| !self.words.is_joint(word))
        {
            rest = after;
        }
        if skip_filler(rest).starts_with(QUOTES) {
            return self.all_of(text);
        }
        self.out.push_str(&text[..text.len() - rest.len()]);
        rest
    }

    /// A world with rules of its own for `say` still gets any one word that it knows.
    fn say(&mut self, meaning: Option<Meaning>, rest: &str) -> Option<&'static str> {
        let message = message(rest);
        if let Some(Meaning::Verb(verb)) = meaning
            && !self.words.only_echoes(verb)
            && self.words.meaning(message.trim_end_matches(['.', '!'])).is_some()
        {
            return None;
        }
        self.out.push('"');
        Some(self.all_of(message))
    }

    /// The parser wants a comma after the listener. With no `verb`, a name alone will do.
    fn tell(&mut self, verb: Option<&str>, rest: &str) -> Option<&'static str> {
        let (listener, rest) = next_word(rest)?;
        let message = match self.words.meaning(listener) {
            None if self.words.is_player(listener) => message(rest),
            // The game says that they are not here, and the message is not taken for commands.
            None if verb.is_some() => "",
            Some(Meaning::Level(_)) => message(rest),
            Some(meaning) if verb.is_some() && words::is_personal_pronoun(meaning) => message(rest),
            _ => return None,
        };
        self.out.extend(verb.into_iter().flat_map(|verb| [verb, " "]).chain([listener]));
        self.out.push_str(if message.is_empty() { "" } else { ", " });
        Some(self.all_of(message))
    }

    /// `pick up axe` and `pick axe up`. A pick that is only a tool does not stand in the way.
    fn pick_up<'a>(&mut self, pick: Option<VerbId>, rest: &'a str) -> Option<&'a str> {
        let get = self.words.verb_among(&["get", "take"])?;
        if pick.is_some_and(|pick| self.words.meaning(get) != Some(Meaning::Verb(pick))) {
            return None;
        }
        let is_up = |word: &str| word.eq_ignore_ascii_case("up");
        let (second, rest) = self.next_noun(rest)?;
        if is_up(second) {
            self.out.push_str(get);
            return Some(self.remainder(rest));
        }
        let (_, rest) = next_word(rest).filter(|(third, _)| is_up(third))?;
        self.out.extend([get, " ", second]);
        Some(self.remainder(rest))
    }

    /// `give ann coin`, which the parser would read as `give coin`, and so drop it.
    fn give<'a>(&mut self, give: &str, meaning: Option<Meaning>, rest: &'a str) -> Option<&'a str> {
        let verb = if meaning.is_some() { give } else { self.words.verb_among(&["drop"])? };
        let (first, rest) = self.next_noun(rest)?;
        let (second, rest) = self.next_noun(rest)?;
        let (gift, receiver, rest) = match self.next_noun(rest) {
            Some((third, rest)) if meaning.is_none() && second.eq_ignore_ascii_case("to") => {
                (first, third, rest)
            }
            None if self.words.could_receive(first) => (second, first, rest),
            _ => return None,
        };
        self.out.extend([verb, " ", gift, " ", self.words.to()?, " ", receiver]);
        Some(self.remainder(rest))
    }

    /// The next word of this command that is not an article.
    fn next_noun<'a>(&self, mut text: &'a str) -> Option<(&'a str, &'a str)> {
        loop {
            let (word, rest) = next_word(text).filter(|(word, _)| !self.words.is_joint(word))?;
            if !self.words.is_noise(word) {
                return Some((word, rest));
            }
            text = rest;
        }
    }
}
