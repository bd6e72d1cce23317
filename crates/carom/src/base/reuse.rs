//! Copies that reuse their target's memory, so that rolling back allocates nothing.

/// Implements `Clone`. A derived `clone_from` would not pass on to the fields' own.
/// List the fields that are not `Copy`.
macro_rules! reusing_clone {
    ([$($generics:tt)*] $type:ty: $($field:ident)*) => {
        #[allow(clippy::needless_update, reason = "some types have no other fields")]
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* ..*self }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(
                    let mut $field = std::mem::take(&mut self.$field);
                    $field.clone_from(&source.$field);
                )*
                *self = Self { $($field,)* ..*source };
            }
        }
    };
}
pub(crate) use reusing_clone;
