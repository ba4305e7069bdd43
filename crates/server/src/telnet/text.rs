//! Spells outgoing text for the client.

use mudlark_text::{colour_length, is_printable};

use super::output::Output;

/// Sends `text` with CR LF line ends, in ASCII unless the client reads `utf8`. Returns whether it
/// finished with a line end. Neither encoding contains an IAC, so there is none to double.
pub(super) fn write(text: &str, utf8: bool, output: &mut Output) -> bool {
    let (mut rest, mut ended) = (text, false);
    loop {
        let length = rest.bytes().take_while(|byte| matches!(byte, b' '..=b'~' | b'\t')).count();
        let (plain, special) = rest.split_at(length);
        output.push(plain.as_bytes());
        ended &= plain.is_empty();

        let Some(character) = special.chars().next() else { return ended };
        let colour = colour_length(special);
        let spelling;
        (spelling, rest) = special.split_at(colour.unwrap_or(character.len_utf8()));
        if character == '\n' {
            output.push(b"\r\n");
            ended = true;
        } else if colour.is_some() {
            output.push(spelling.as_bytes());
        } else if is_printable(character) {
            output.push(if utf8 { spelling } else { in_ascii(character) }.as_bytes());
            ended = false;
        }
    }
}

fn in_ascii(character: char) -> &'static str {
    let spelling = deunicode::deunicode_char(character);
    spelling.filter(|spelling| spelling.chars().all(is_printable)).unwrap_or("?")
}
