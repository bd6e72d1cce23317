//! The generational handles by which a user names things.

use super::Key;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// A small number for indexing your own arrays. It is used again after a removal.
            pub fn index(self) -> usize {
                self.0.index as usize
            }

            /// As one number, for storing it beside a snapshot.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.index)
            }

            /// The handle that gave these bits. Any others name nothing, or something else.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}
handle!(
    /// Names a body of one world. After the body is removed it names nothing, for good.
    BodyId
);
handle!(
    /// Names a collider of one world. After the collider is removed it names nothing, for good.
    ColliderId
);

handle!(
    /// Names a joint of one world. After the joint is gone it names nothing, for good.
    JointId
);
