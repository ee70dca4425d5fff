//! Released names that have since changed.

use crate::{ByNet, NetId, Netlist};

impl Netlist {
    #[doc(hidden)]
    #[deprecated = "renamed to `fanout`"]
    pub fn followers(&self) -> ByNet<NetId> {
        self.fanout()
    }

    #[doc(hidden)]
    #[deprecated = "renamed to `topological_order`"]
    pub fn causal_order(&self) -> Option<Vec<NetId>> {
        self.topological_order()
    }
}
