//! Changes some keys of a stage file, and leaves the rest of its text as it is.

use toml::de::DeTable;

/// A stage file's text without some of its top-level keys, and with more lines after the others. `None` if
/// the text is not TOML, or one of those keys is written as a table.
pub fn with_keys(text: &str, removed: &[&str], added: &str) -> Option<String> {
    let table = DeTable::parse(text).ok()?;
    let mut entries = Vec::new();
    for (key, value) in table.get_ref() {
        let is_removed = removed.contains(&&**key.get_ref());
        // A dotted key, as in `stars.area = [9, 8]`, has its value one level down.
        let inner = value
            .get_ref()
            .as_table()
            .filter(|it| it.len() == 1 && text[key.span().end..].starts_with('.'));
        let (key, value) = inner.and_then(|it| it.iter().next()).unwrap_or((key, value));
        let (key, value) = (key.span(), value.span());
        let start = text[..key.start].rfind('\n').map_or(0, |it| it + 1);
        if text.get(key.end..value.start).is_some_and(|between| between.trim() == "=") {
            let end = text[value.end..].find('\n').map_or(text.len(), |it| value.end + it + 1);
            entries.push((start, end, is_removed));
        } else if is_removed {
            return None;
        }
    }
    entries.sort_unstable();
    let (mut result, mut at) = (String::new(), 0);
    for (start, end, is_removed) in entries {
        result += &text[at..if is_removed { start } else { end }];
        at = end;
    }
    if !added.is_empty() {
        result = format!("{}\n\n{added}", result.trim_end());
    }
    Some(result + &text[at..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_come_and_go_above_the_tables_and_comments_stay() {
        let text = "# mine\na = 1\nb = \'\'\'\n[x]\n\'\'\' # why\nc = 2\n\n[t]\nb = 3\n";
        assert_eq!(
            with_keys(text, &["b"], "d = 4\n").unwrap(),
            "# mine\na = 1\nc = 2\n\nd = 4\n\n[t]\nb = 3\n"
        );
        assert_eq!(with_keys(text, &["t"], ""), None);
        assert_eq!(
            with_keys("a = 1\ns.x = 2\n[m.n]\ny = 3", &["s"], "d = 4\n").unwrap(),
            "a = 1\n\nd = 4\n[m.n]\ny = 3"
        );
    }
}
