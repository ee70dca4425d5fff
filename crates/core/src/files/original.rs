//! A file's bytes as they were read, so that a rewrite can keep their encoding and notice a change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

/// A file as it was when it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Original {
    path: PathBuf,
    bytes: Arc<[u8]>,
}

impl Original {
    /// Records that a located file held these bytes.
    pub fn new(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), bytes: bytes.into() }
    }

    /// The file's path, as [`Files::locate`](crate::Files::locate) gives it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes that the file held.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Encodes text as the file was encoded, with its byte-order mark if it had one.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let (encoding, mark) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let mut bytes = self.bytes[..mark].to_vec();
        if encoding == UTF_8 {
            bytes.extend(text.as_bytes());
        } else {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            bytes.extend(text.encode_utf16().flat_map(order));
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_encoded_as_it_was_read() {
        let encode = |old: &[u8]| Original::new(Path::new(""), old).encode("é");
        assert_eq!(encode(b"a"), b"\xc3\xa9");
        assert_eq!(encode(b"\xef\xbb\xbfa"), b"\xef\xbb\xbf\xc3\xa9");
        assert_eq!(encode(b"\xff\xfea\0"), b"\xff\xfe\xe9\0");
        assert_eq!(encode(b"\xfe\xff\0a"), b"\xfe\xff\0\xe9");
    }
}
