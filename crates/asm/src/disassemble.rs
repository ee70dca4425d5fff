//! From bytes back to a program.

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId};

use crate::assemble::{byte, too_long};
use crate::instruction::{MAX_LOAD, is_jump};
use crate::lexical::{CodeLine, code_lines, literal};
use crate::{MAX_BYTES, assemble, codes, describe};

/// Writes assembly that gives exactly these bytes. A place that is loaded and jumped to gets a
/// label.
pub fn disassemble(bytes: &[u8]) -> String {
    let target = |address: usize| match bytes[address..] {
        [place @ ..=MAX_LOAD, next, ..] if is_jump(next) => Some(usize::from(place)),
        _ => None,
    };
    let target = |address| target(address).filter(|&place| place < bytes.len());
    let targets: Vec<usize> = (0..bytes.len()).filter_map(target).collect();
    let line = |(address, &byte): (usize, &u8)| {
        let meaning = describe(byte);
        let is_exact = assemble(FileId::default(), &meaning).is_ok_and(|again| again == [byte]);
        let code = match target(address) {
            Some(place) => format!("A = at{place}"),
            None if is_exact => meaning,
            None => format!(".byte {byte:#04x}  // {meaning}"),
        };
        let label = targets.contains(&address).then(|| format!("at{address}:\n"));
        format!("{}    {code}\n", label.unwrap_or_default())
    };
    bytes.iter().enumerate().map(line).collect()
}

/// Reads numbers that have blanks or commas between them, and any comments or square brackets.
pub fn read_bytes(file: FileId, text: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    for CodeLine { mut start, code, .. } in code_lines(text) {
        for word in code.split([' ', '\t', ',', '[', ']']) {
            let span = file.span(start..start + word.len());
            start += word.len() + 1;
            match literal(word) {
                _ if word.is_empty() => {}
                Some(_) if bytes.len() == MAX_BYTES => return Err(too_long(span)),
                Some(number) => bytes.push(byte(number.into(), span)?),
                None => {
                    let message = format!("{} is not a number", quoted(word));
                    return Err(Diagnostic::new(codes::NOT_A_BYTE, message)
                        .label(span, "expected a byte")
                        .help("write bytes as in `177`, `0xb1` or `0b10110001`"));
                }
            }
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_assembles_back_to_itself() {
        let all: Vec<u8> = (0..=u8::MAX).collect();
        // Each byte also follows a load, so that every jump gets a label.
        let after_loads = all.iter().map(|&byte| vec![1, byte]);
        for bytes in after_loads.chain([all.clone()]) {
            assert_eq!(assemble(FileId::default(), &disassemble(&bytes)), Ok(bytes));
        }
    }

    #[test]
    fn bytes_are_read_in_any_base_up_to_the_limit() {
        let read = |text: &str| read_bytes(FileId::default(), text).map_err(|error| error.code);
        assert_eq!(read("[5, 0xb1]\r\n0b11 // three"), Ok(vec![5, 177, 3]));
        assert_eq!(read("5 five"), Err(codes::NOT_A_BYTE));
        assert!(read(&"0 ".repeat(MAX_BYTES)).is_ok());
        assert!(read(&"0 ".repeat(MAX_BYTES + 1)).is_err() && read("256").is_err());
    }
}
