//! Tracks the nets of a tiling as it is laid, and prunes those that a reduced board cannot have.
//! See `tile` for what a reduced board is.

/// The most links that one tiling can have.
pub(super) const MAX_LINKS: usize = 64;

/// The number of a connection between two cells, or of an opening to the outside.
pub(super) type Link = u8;

/// The kinds of terminal that a net meets, as a bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terminals(u8);

impl Terminals {
    /// Something outside that always drives it.
    pub(crate) const SOURCE: Self = Self(1);
    /// A relay's `out`.
    pub(crate) const OUT: Self = Self(2);
    /// A relay's coil or `in`, or an output pin.
    pub(crate) const READER: Self = Self(4);
    /// Something outside that may drive it or read it.
    pub(crate) const UNKNOWN: Self = Self(8);
    /// A `1`.
    pub(super) const ONE: Self = Self(16);
    /// A wire or a coil, neither of which is ever on the net of a `1`.
    pub(super) const SIGNAL: Self = Self(32);

    /// The union of two sets.
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two sets share a kind.
    pub(super) fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    /// Whether something on the net can drive it.
    pub(super) fn is_driven(self) -> bool {
        self.any(Self::SOURCE.and(Self::ONE).and(Self::OUT).and(Self::UNKNOWN))
    }

    /// The terminals of two nets once joined. Gives `None` if one would be of no use, or would
    /// short.
    fn joined(self, other: Self) -> Option<Self> {
        let (fixed, both) = (Self::SOURCE.and(Self::ONE), self.and(other));
        let is_wrong = self.any(fixed) && other.any(fixed)
            || both.any(fixed) && both.any(Self::OUT)
            || both.any(Self::ONE) && both.any(Self::SIGNAL);
        (!is_wrong).then_some(both)
    }
}

/// A link's entry in the union–find. At a root, it describes the whole net.
#[derive(Clone, Copy, Debug, Default)]
struct NetState {
    parent: Link,
    /// How many of its ends no tile has met yet. At 0 the net is finished.
    loose: u8,
    pins: u8,
    meets: Terminals,
}

/// A number of input pins, and one of output pins.
pub(super) type PinCount = [u8; 2];

/// The nets of a partial tiling, as a union–find that is small enough to copy at each step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nets {
    nets: [NetState; MAX_LINKS],
    count: u8,
    /// The pins that finished nets have not taken.
    pub spare: PinCount,
}

impl Nets {
    /// Starts with no links, and this many pins to give out.
    pub(super) fn new(pins: PinCount) -> Self {
        Self { nets: [NetState::default(); MAX_LINKS], count: 0, spare: pins }
    }

    /// Adds a link that is a net of its own.
    pub(super) fn add(&mut self, loose: u8, pins: u8, meets: Terminals) -> Link {
        self.nets[usize::from(self.count)] = NetState { parent: self.count, loose, pins, meets };
        self.count += 1;
        self.count - 1
    }

    /// The link that stands for a link's whole net.
    pub(super) fn root(&self, mut link: Link) -> Link {
        while self.nets[usize::from(link)].parent != link {
            link = self.nets[usize::from(link)].parent;
        }
        link
    }

    /// The kinds of terminal on a link's net.
    pub(super) fn meets(&self, link: Link) -> Terminals {
        self.nets[usize::from(self.root(link))].meets
    }

    /// Joins some links to each other and to a terminal. `None` if that breaks a rule.
    #[inline]
    pub(super) fn join(
        &mut self,
        links: impl IntoIterator<Item = Link>,
        meets: Terminals,
    ) -> Option<()> {
        let mut links = links.into_iter();
        let root = self.root(links.next()?);
        let mut net = self.nets[usize::from(root)];
        (net.meets, net.loose) = (net.meets.joined(meets)?, net.loose - 1);
        for link in links {
            let other = usize::from(Some(self.root(link)).filter(|&other| other != root)?);
            let NetState { loose, pins, meets, .. } = self.nets[other];
            net = NetState {
                parent: root,
                loose: net.loose + loose - 1,
                pins: net.pins + pins,
                meets: net.meets.joined(meets)?,
            };
            self.nets[other].parent = root;
        }
        self.nets[usize::from(root)] = net;
        if net.loose == 0 { self.finish(net) } else { Some(()) }
    }

    /// Checks that a finished net has a driver and a reader, and counts its pins. Where nothing
    /// else drives it, one pin is an input.
    fn finish(&mut self, net: NetState) -> Option<()> {
        let inputs = u8::from(!net.meets.is_driven());
        let outputs = net.pins.checked_sub(inputs)?;
        self.spare = [self.spare[0].checked_sub(inputs)?, self.spare[1].checked_sub(outputs)?];
        (outputs > 0 || net.meets.any(Terminals::READER.and(Terminals::UNKNOWN))).then_some(())
    }
}
