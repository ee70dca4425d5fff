//! What web pages, chats and word processors leave in text that is copied from them.

use std::ops::Range;

use relayc_diagnostic::{FileId, lines};

use crate::outline::{Line, outline};
use crate::statement;

/// The Markdown fence that chats also put on the same line as code.
const FENCE: &str = "```";

/// The HTML entities that escaping leaves in a text, each with its character.
const ENTITIES: [(&str, &str); 6] = [
    ("&gt;", ">"),
    ("&lt;", "<"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
];

/// Something that pasting left in a text: markup, or a character that stands in for a plain one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Artifact {
    /// Where it is in the text.
    pub bytes: Range<usize>,
    /// What a message calls it, such as "a curly quote".
    pub name: &'static str,
    /// What to type in its place, unless that depends on what was meant.
    pub plain: Option<&'static str>,
}

/// A character's name and its plain form, if it is an artifact.
pub(crate) fn lookalike(character: char) -> Option<(&'static str, Option<&'static str>)> {
    let drawn = |plain| ("a box-drawing character", plain);
    Some(match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", Some(" ")),
        '\u{2000}'..='\u{200a}' | '\u{205f}' | '\u{3000}' => ("a typographic space", Some(" ")),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            ("an invisible character", Some(""))
        }
        '“' | '”' | '„' => ("a curly quote", Some("\"")),
        '‘' | '’' | '‚' => ("a curly quote", Some("'")),
        '\u{2010}'..='\u{2015}' | '−' => ("a typographic dash", Some("-")),
        '─' | '━' => drawn(Some("-")),
        '│' | '┃' => drawn(Some("|")),
        '═' => drawn(Some("=")),
        '║' => drawn(Some("H")),
        '┌'..='┻' | '╭'..='╰' => drawn(Some("+")),
        '╔' | '╗' | '╚' | '╝' | '╠' | '╣' | '╦' | '╩' => drawn(Some("#")),
        // Four arms may be a joint or a crossing, and a wrong guess would change the circuit.
        '\u{2500}'..='\u{257f}' => drawn(None),
        _ => return None,
    })
}

/// Every artifact of a text, in order.
pub fn artifacts(text: &str) -> impl Iterator<Item = Artifact> {
    let is_quoted = is_block_quote(text);
    lines(text).flat_map(move |(start, line)| {
        let marker = is_quoted.then(|| quote_marker(start, line)).flatten();
        let skipped = marker.as_ref().map_or(0, |marker| marker.bytes.len());
        marker.into_iter().chain(in_line(text, start + skipped, &line[skipped..]))
    })
}

/// Whether every line that is not blank starts with `>`, as in a quoted reply.
fn is_block_quote(text: &str) -> bool {
    lines(text).all(|(start, line)| line.trim().is_empty() || quote_marker(start, line).is_some())
}

/// The `> ` that opens a line, or several of them in a nested quote. The line is at `start`.
fn quote_marker(start: usize, line: &str) -> Option<Artifact> {
    let mut rest = line;
    while let Some(after) = rest.strip_prefix('>').or_else(|| rest.strip_prefix("&gt;")) {
        rest = after.strip_prefix([' ', '\u{a0}']).unwrap_or(after);
    }
    let bytes = start..start + line.len() - rest.len();
    (!bytes.is_empty()).then_some(Artifact { bytes, name: "a `>` quote marker", plain: Some("") })
}

/// Whether a line is only a Markdown fence, with or without the name of a language.
fn is_fence_line(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']).trim_start();
    let is_word = language.chars().all(|c| c.is_ascii_alphanumeric());
    is_word && (line.starts_with(FENCE) || line.starts_with("~~~"))
}

/// The artifacts of one line, or of a part of it, which is at `start` in the text.
fn in_line(text: &str, start: usize, line: &str) -> Vec<Artifact> {
    let fence = |bytes| Artifact { bytes, name: "a code fence", plain: Some("") };
    if is_fence_line(line) {
        let end = start + line.len();
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|it| text[end..].starts_with(it));
        return vec![fence(start..end + ending.map_or(0, str::len))];
    }
    // Some chats put a fence on the line of the code that it holds.
    let fences =
        line.match_indices(FENCE).map(|(at, _)| fence(start + at..start + at + FENCE.len()));
    let characters = line.char_indices().filter_map(|(at, character)| {
        let (name, plain) = lookalike(character)?;
        Some(Artifact { bytes: start + at..start + at + character.len_utf8(), name, plain })
    });
    let entities = line.match_indices('&').filter_map(|(at, _)| {
        let (entity, plain) = ENTITIES.into_iter().find(|it| line[at..].starts_with(it.0))?;
        let bytes = start + at..start + at + entity.len();
        Some(Artifact { bytes, name: "an HTML entity", plain: Some(plain) })
    });
    let mut found: Vec<_> = fences.chain(characters).chain(entities).collect();
    found.sort_by_key(|artifact| artifact.bytes.start);
    found
}

/// Replaces these artifacts, which must be in order, by their plain forms.
pub fn retype(text: &str, artifacts: impl IntoIterator<Item = Artifact>) -> String {
    let (mut retyped, mut copied) = (String::new(), 0);
    for Artifact { bytes, plain, .. } in artifacts {
        if let Some(plain) = plain {
            retyped.extend([&text[copied..bytes.start], plain]);
            copied = bytes.end;
        }
    }
    retyped + &text[copied..]
}

/// Removes the artifacts from a board's text, but for those in comments and between quotes, where
/// they belong. Any prose around its fences becomes comments.
pub(crate) fn retype_board(text: &str) -> String {
    let is_quoted = is_block_quote(text);
    let markers = lines(text).filter_map(|(start, line)| quote_marker(start, line));
    let unquoted = retype(text, markers.filter(|_| is_quoted));
    retype_code(&comment_out_prose(&unquoted))
}

/// Puts `//` before the lines above and below the fences that hold the picture. A statement there
/// is left as it is, because without it the board would mean something else.
fn comment_out_prose(text: &str) -> String {
    let all: Vec<Line<'_>> = outline(FileId::default(), text).collect();
    let is_fence = |line: &Line<'_>| is_fence_line(line.code) || line.code.contains(FENCE);
    let is_keyword = |line: &Line<'_>, word| line.code.trim().trim_matches('`') == word;
    let fenced = || {
        let board = all.iter().position(|line| is_keyword(line, "board"))?;
        let end = board + all[board..].iter().position(|line| is_keyword(line, "end"))?;
        let open = all[..=board].iter().rposition(is_fence)?;
        let close = all[end..].iter().position(is_fence).map_or(all.len(), |after| end + after);
        Some(open..=close)
    };
    let Some(fenced) = fenced() else { return text.to_owned() };
    let outside = all.iter().enumerate().filter(|(index, _)| !fenced.contains(index));
    let prose = outside.filter(|(_, line)| !line.code.is_empty() && !is_statement(line));
    let comment = |at| Artifact { bytes: at..at, name: "prose", plain: Some("// ") };
    retype(text, prose.map(|(_, line)| comment(line.start)))
}

/// Whether a line is a statement, once its characters are in their plain forms.
fn is_statement(line: &Line<'_>) -> bool {
    let code = retype_code(line.code);
    outline(line.file, &code).any(|line| !line.code.is_empty() && statement::parse(&line).is_ok())
}

/// Retypes the artifacts that are outside comments and strings.
fn retype_code(text: &str) -> String {
    let in_code = outline(FileId::default(), text).flat_map(|line| {
        let is_quote = |c: char| c == '"' || lookalike(c).is_some_and(|it| it.1 == Some("\""));
        // A statement has one string at most.
        let quotes = line.code.find(is_quote).zip(line.code.rfind(is_quote));
        let is_quoted = move |at| quotes.is_some_and(|(open, close)| open < at && at < close);
        let mut found = in_line(text, line.start, line.code);
        found.retain(|artifact| !is_quoted(artifact.bytes.start - line.start));
        found
    });
    retype(text, in_code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fence_goes_with_its_line_unless_code_shares_that() {
        let plain = |text| retype(text, artifacts(text));
        assert_eq!(plain("```toml\r\na = “b”\r\n```"), "a = \"b\"\r\n");
        assert_eq!(plain("```stage not\nend```\n"), "stage not\nend\n");
    }

    #[test]
    fn prose_around_the_fences_becomes_comments_but_statements_stay() {
        assert_eq!(
            retype_board("Try “this”:\nstage “a”\n~~~ rg\nboard\n1\nend\n~~~\n\nGood?\n"),
            "// Try “this”:\nstage \"a\"\nboard\n1\nend\n\n// Good?\n"
        );
        assert_eq!(retype_board("stgae not\nboard\nend\n"), "stgae not\nboard\nend\n");
    }

    #[test]
    fn quote_markers_go_only_if_every_line_has_one() {
        assert_eq!(retype_board("> > a\n>\n\n&gt;   b\n"), "a\n\n\n  b\n");
        assert_eq!(retype_board("> a\nb\n"), "> a\nb\n");
    }

    #[test]
    fn entities_are_decoded_once() {
        assert_eq!(retype_board("&amp;&gt; &lt;& &amp;gt;"), "&> <& &gt;");
    }

    #[test]
    fn a_board_keeps_its_comments_and_its_strings() {
        assert_eq!(
            retype_board("part A = “a–b’s.rg” // “so”\n└─┼\u{200b}\n"),
            "part A = \"a–b’s.rg\" // “so”\n+-┼\n"
        );
    }
}
