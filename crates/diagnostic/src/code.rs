//! Stable codes, each with the page that explains it.

use std::fmt;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The input is wrong, and the command fails.
    Error,
    /// The input is suspect, but can be used.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A kind of diagnostic. Scripts match on its id, so an id is never reused for another meaning.
#[derive(Clone, Copy)]
pub struct Code(&'static (&'static str, &'static str));

impl Code {
    /// Makes a code from its id and its page. Only [`codes!`](crate::codes) should need this.
    #[doc(hidden)]
    pub const fn new(id_and_page: &'static (&'static str, &'static str)) -> Self {
        Self(id_and_page)
    }

    /// The identifier, such as `E0401`.
    pub fn id(self) -> &'static str {
        self.0.0
    }

    /// The page that explains the code, in Markdown that opens with `# ID: title`.
    pub fn page(self) -> &'static str {
        self.0.1
    }

    /// The title in the page's heading.
    pub fn title(self) -> &'static str {
        let heading = self.page().lines().next().unwrap_or_default();
        heading.split_once(": ").map_or(heading, |(_, title)| title)
    }

    /// The severity, which the first letter of the id gives.
    pub fn severity(self) -> Severity {
        if self.id().starts_with('W') { Severity::Warning } else { Severity::Error }
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Code {}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// Declares a crate's codes as constants, and `ALL` as the list of them. A code's page is
/// `explain/ID.md` in that crate, so a code without a page does not build.
#[macro_export]
macro_rules! codes {
    ($($name:ident = $id:literal,)*) => {
        $(
            #[doc = concat!("`", $id, "`")]
            pub const $name: $crate::Code = $crate::Code::new(&(
                $id,
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/explain/", $id, ".md")),
            ));
        )*

        /// Every code that this crate reports.
        pub const ALL: &[$crate::Code] = &[$($name),*];
    };
}
