//! Lists of values by net, packed into one allocation.

use std::ops::Index;

use crate::NetId;

/// A list of values for each net, in compressed sparse rows. Index it with a [`NetId`].
#[derive(Clone, Debug)]
pub struct ByNet<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> ByNet<T> {
    /// Groups values by their net. Each net's values keep the order in which they come.
    pub fn new(net_count: usize, pairs: impl Iterator<Item = (NetId, T)>) -> Self {
        let mut pairs: Vec<(NetId, T)> = pairs.collect();
        pairs.sort_by_key(|&(net, _)| net);
        let mut starts = vec![0; net_count + 1];
        for (net, _) in &pairs {
            starts[net.index() + 1] += 1;
        }
        for net in 0..net_count {
            starts[net + 1] += starts[net];
        }
        Self { starts, values: pairs.into_iter().map(|(_, value)| value).collect() }
    }
}

impl<T> Index<NetId> for ByNet<T> {
    type Output = [T];

    #[inline]
    fn index(&self, net: NetId) -> &[T] {
        &self.values[self.starts[net.index()] as usize..self.starts[net.index() + 1] as usize]
    }
}
