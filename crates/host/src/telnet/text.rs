//! Decides which characters may cross the wire, and spells outgoing text for the client.

use super::output::Output;

/// Whether a character is text, rather than something that moves or reorders the text around it.
pub(crate) fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether text is all printable ASCII, which needs no respelling. It is tested a block at a time.
pub(crate) fn is_ordinary(text: &str) -> bool {
    let all = |bytes: &[u8]| bytes.iter().fold(true, |all, it| all & (b' '..=b'~').contains(it));
    let bytes = text.as_bytes();
    match bytes.last_chunk::<16>() {
        Some(last) => all(last) && bytes.as_chunks::<16>().0.iter().all(|block| all(block)),
        None => all(bytes),
    }
}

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

/// The length of the colour code that starts `text`, if one does.
fn colour_length(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix("\x1b[")?;
    let end = parameters.trim_start_matches(|c| matches!(c, '0'..=';'));
    Some(text.len() - end.strip_prefix('m')?.len())
}
