//! What an engine has to look at on the next tick.

/// A worklist of indexes below a bound, which holds each at most once.
#[derive(Clone, Debug)]
pub(crate) struct Worklist {
    waiting: Vec<u32>,
    is_waiting: Vec<bool>,
}

impl Worklist {
    pub(crate) fn new(bound: usize) -> Self {
        Self { waiting: Vec::new(), is_waiting: vec![false; bound] }
    }

    #[inline]
    pub(crate) fn add(&mut self, index: u32) {
        if !std::mem::replace(&mut self.is_waiting[index as usize], true) {
            self.waiting.push(index);
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let index = self.waiting.pop()?;
        self.is_waiting[index as usize] = false;
        Some(index)
    }

    pub(crate) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
