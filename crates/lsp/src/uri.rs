//! Conversion between the protocol's URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::{Deserialize, Serialize};

/// The bytes that are escaped in a path: all but RFC 3986's unreserved ones, `/` and `:`.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');

/// A document's URI, exactly as the editor spells it. It is not held to RFC 3986, since editors
/// leave `[`, `]`, `^` and `|` unescaped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Uri(String);

impl Uri {
    /// The URI of a file, if the path is absolute.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        path.is_absolute().then(|| match cfg!(windows) {
            true => Self::of_windows_path(&path.to_string_lossy()),
            false => Self::file("", path.as_os_str().as_encoded_bytes()),
        })
    }

    /// The URI of an absolute Windows path, with or without the `\\?\` of a canonical one.
    fn of_windows_path(path: &str) -> Self {
        let path = path.replace('\\', "/");
        let local = path.strip_prefix("//?/").unwrap_or(&path);
        let shared = path.strip_prefix("//?/UNC/").or(local.strip_prefix("//"));
        let (host, path) = shared.and_then(|it| it.split_once('/')).unwrap_or(("", local));
        Self::file(host, format!("/{path}").as_bytes())
    }

    /// The `file:` URI with this host and path.
    fn file(host: &str, path: &[u8]) -> Self {
        let escape = |bytes| percent_encode(bytes, ESCAPED);
        Self(format!("file://{}{}", escape(host.as_bytes()), escape(path)))
    }

    /// Whether it names a file, and not, say, an old version of one.
    pub(crate) fn is_file(&self) -> bool {
        self.0.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))
    }

    /// The path in it, whatever its scheme.
    pub(crate) fn path(&self) -> PathBuf {
        #[cfg(unix)]
        let path: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(
            percent_decode_str(self.host_and_path().1).collect(),
        );
        #[cfg(not(unix))]
        let path = self.windows_path();
        path.into()
    }

    /// The path in it, as Windows writes that.
    #[cfg(any(test, not(unix)))]
    fn windows_path(&self) -> String {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().replace('/', "\\");
        let (host, path) = self.host_and_path();
        let (host, path) = (decode(host), decode(path));
        match path.as_bytes() {
            [b'\\', _, b':', ..] => path[1..].to_owned(),
            _ if host.is_empty() => path,
            _ => format!(r"\\{host}{path}"),
        }
    }

    /// Its host, which may be empty, and its path. Both are still escaped.
    fn host_and_path(&self) -> (&str, &str) {
        let rest = self.0.split_once(':').map_or(&*self.0, |(_, rest)| rest);
        let rest = rest.split(['?', '#']).next().unwrap_or(rest);
        match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn uri(text: &str) -> Uri {
        Uri(text.to_owned())
    }

    #[cfg(unix)]
    #[test]
    fn every_spelling_of_a_path_is_read() {
        for spelt in [
            "file:///a/[1]^|%20é.rg",
            "file:///a/%5b1%5D%5E%7C%20%C3%A9.rg",
            "FILE://localhost/a/[1]^| é.rg",
            "file:/a/[1]^|%20é.rg#L1",
        ] {
            assert!(uri(spelt).is_file());
            assert_eq!(uri(spelt).path(), Path::new("/a/[1]^| é.rg"), "{spelt}");
        }
        assert!(!uri("git:/a/b.rg?HEAD").is_file());
    }

    #[cfg(unix)]
    #[test]
    fn any_byte_of_a_path_comes_back() {
        use std::os::unix::ffi::OsStrExt;
        let bytes: Vec<u8> = std::iter::once(b'/').chain(1..=255).collect();
        let path = Path::new(std::ffi::OsStr::from_bytes(&bytes));
        assert_eq!(Uri::of(path).unwrap().path(), path);
    }

    #[test]
    fn a_windows_path_loses_its_verbatim_prefix() {
        for (plain, verbatim, spelt) in [
            (r"C:\a b\c.rg", r"\\?\C:\a b\c.rg", "file:///C:/a%20b/c.rg"),
            (r"\\host\share\c.rg", r"\\?\UNC\host\share\c.rg", "file://host/share/c.rg"),
        ] {
            assert_eq!(Uri::of_windows_path(plain), uri(spelt));
            assert_eq!(Uri::of_windows_path(verbatim), uri(spelt));
            assert_eq!(uri(spelt).windows_path(), plain);
        }
        assert_eq!(uri("file:///c%3A/c.rg").windows_path(), r"c:\c.rg");
    }
}
