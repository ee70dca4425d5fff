//! Released names that have since changed.

use crate::{PictureComment, Script};

#[doc(hidden)]
#[deprecated = "renamed to `PictureComment`"]
pub type Remark = PictureComment;

impl Script {
    #[doc(hidden)]
    #[deprecated = "renamed to `shift_comments`"]
    pub fn shift_remarks(&mut self, first: u32, rows: i32) {
        self.shift_comments(first, rows);
    }
}
