//! What to write instead of a word or a mark that comes from another language.

use super::Token;

/// Each is only offered for a token that has been refused.
const ADVICE: &[(&str, &str)] = &[
    ("# [", "a comment begins with `;`"),
    ("' ‘", "a text goes in double quotes"),
    ("instead check", "write `on VERB THING`: a rule takes the place of what would have happened"),
    (
        "after continue",
        "a rule that begins with the built-in command adds to it, as in `on get key: .get, score 5`",
    ),
    ("every", "write `event NAME every SECONDS`"),
    ("when", "a condition begins with `if`, and the game with `opening \"TEXT\"`"),
    ("understand", "join other words with `/`, as in `thing lamp/lantern` or `verb rub/polish`"),
    (
        "person man woman animal device backdrop vehicle object item key",
        "begin the entry with `thing` or `scenery`, or declare this with `class`",
    ),
    ("clothes garment", "begin the entry with `clothing`"),
    ("room", "start it in column 1"),
    ("examine words adjectives called states", "indent it below the thing that it belongs to"),
    ("if otherwise else", "a branch is indented below its rule, in line with the other branches"),
    ("unless", "write `if not`"),
    ("then", "write `:` after a condition, and a comma between effects"),
    ("and", "write a comma between effects or clauses, and `/` between alternatives"),
    ("or", "write `/` between alternatives, as in `on pull/tug rope`"),
    ("is", "leave it out, as in `thing lamp in hall` or `north to hall`"),
    ("turn turns", "write just a number of seconds; each typed line counts as one"),
    ("print", "write the text alone, in quotes"),
    ("win", "write `end \"TEXT\"`"),
    ("via", "write `through DOOR`"),
    ("player", "write `you`, as in `you have lamp` or `you are in cellar`"),
    (
        "carry hold wear has carrying holding wearing don",
        "write `you have THING`, `you lack THING` or `THING is worn`",
    ),
    (
        "move give remove destroy create",
        "`reveal` and `hide` put a thing in and out of play, and `bring` fetches it here",
    ),
    ("increase award", "write `score POINTS`"),
    ("description", "write `examine \"TEXT\"`; a text by itself is what is seen in the room"),
    ("locked lockable", "give it `key THING`, and it starts locked"),
    (
        "open closed shut openable lit unlocked",
        "write `starts` and one of its states; a container with a lid has `states open/shut`",
    ),
    ("held", "write `carried`"),
    ("portable", "leave it out: a thing can be taken unless it is `fixed` or `scenery`"),
    ("edible", "begin the entry with `food`"),
];

pub(crate) fn about(token: Token) -> Option<&'static str> {
    let fits = |words: &str| words.split(' ').any(|word| token.is(word));
    ADVICE.iter().find(|(words, _)| fits(words)).map(|&(_, advice)| advice)
}
