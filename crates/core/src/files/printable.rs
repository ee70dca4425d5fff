//! The guard between a user's text and a terminal.

/// Whether a terminal would obey a character, or hide it, where it should show it.
pub fn is_unprintable(character: char) -> bool {
    // Line separators, the marks that reorder text, and spaces of no width.
    matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200b}' | '\u{feff}')
        || character.is_control()
}

/// A file's text with `�` for each unprintable character. Tabs and line endings stay.
pub fn printable(text: &str) -> String {
    let shown = |(at, character): (usize, char)| {
        let is_layout = matches!(character, '\t' | '\n') || text[at..].starts_with("\r\n");
        if is_layout || !is_unprintable(character) { character } else { '�' }
    };
    text.char_indices().map(shown).collect()
}

/// Makes the comments of a new board printable.
pub(crate) fn clean_comments(script: &mut relayc_syntax::Script) {
    use relayc_syntax::Item;

    let above = script.items.iter_mut().filter_map(|item| match item {
        Item::Prose(prose) => Some(prose),
        Item::Statement(_, comment) => comment.as_mut(),
    });
    for comment in above.chain(script.remarks.iter_mut().map(|remark| &mut remark.text)) {
        *comment = printable(comment);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn layout_stays_and_escapes_go() {
        assert_eq!(super::printable("a\tb\r\n\x1b[2J\r\u{9b}\u{202e}é\n"), "a\tb\r\n�[2J���é\n");
    }
}
