//! Tidies the white space of the prose in a file.

/// Puts a text on one line, with each run of white space made one space.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits a text into lines, without their common indent or any blank ones at the ends.
pub(super) fn tidy_lines(text: &str) -> Vec<String> {
    let lines = relayc_diagnostic::lines(text.trim_end()).map(|(_, line)| line.trim_end());
    let lines: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();
    let indents = lines.iter().filter_map(|line| line.find(|it| it != ' ' && it != '\t'));
    let margin = indents.min().unwrap_or(0);
    lines.iter().map(|line| line.get(margin..).unwrap_or_default().to_owned()).collect()
}
