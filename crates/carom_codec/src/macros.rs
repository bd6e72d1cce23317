//! Short ways to implement [`Stored`](crate::Stored). Each line starts with its impl's generics in brackets.

/// Stores each type as a plainer one, given a conversion to it and one back that may give `None`.
#[macro_export]
macro_rules! stored_as {
    ($format:ty: $([$($generics:tt)*] $type:ty: $plain:ty = $into:expr, $from:expr;)*) => {$(
        impl<$($generics)*> $crate::Stored<$format> for $type {
            fn write(&self, out: &mut $crate::Writer<$format>) {
                let into: fn(&Self) -> $plain = $into;
                out.put(&into(self));
            }

            fn read(input: &mut $crate::Reader<$format>) -> $crate::Read<Self> {
                let from: fn($plain) -> Option<Self> = $from;
                from(input.get()?).ok_or_else(|| $crate::invalid(concat!("a ", stringify!($type))))
            }
        }
    )*};
}

/// Stores each struct's fields in the given order. One after a semicolon is not stored, and is read as
/// the given value. Those after `+ N` were added in version N of the format, and an older file gives them theirs.
#[macro_export]
macro_rules! stored_struct {
    ($format:ty: $([$($generics:tt)*] $type:ty {
        $($field:ident),* $(+ $version:literal { $($added:ident: $before:expr),* $(,)? })? $(; $made:ident: $value:expr)?
    })*) => {$(
        impl<$($generics)*> $crate::Stored<$format> for $type {
            fn write(&self, out: &mut $crate::Writer<$format>) {
                $(out.put(&self.$field);)*
                $($(out.put(&self.$added);)*)?
            }

            fn read(input: &mut $crate::Reader<$format>) -> $crate::Read<Self> {
                $(let $field = input.get()?;)*
                $($(let $added = if input.version >= $version { input.get()? } else { $before };)*)?
                Ok(Self { $($made: $value,)? $($($added,)*)? $($field),* })
            }
        }
    )*};
}

/// Stores each enum as a byte with its variant's number, and then that variant's fields. A variant
/// that is not listed is written as 255, which is refused when it is read.
#[macro_export]
macro_rules! stored_enum {
    ($format:ty: $([$($generics:tt)*] $type:ty {
        $($number:literal: $variant:ident $({ $($field:ident),* })? $(($only:ident))?,)*
    })*) => {$(
        impl<$($generics)*> $crate::Stored<$format> for $type {
            fn write(&self, out: &mut $crate::Writer<$format>) {
                #[allow(unreachable_patterns, reason = "only another crate's enum can be non-exhaustive")]
                match self {
                    $(Self::$variant $({ $($field),* })? $(($only))? => {
                        out.put::<u8>(&$number)$($(.put($field))*)?$(.put($only))?
                    })*
                    _ => out.put(&u8::MAX),
                };
            }

            fn read(input: &mut $crate::Reader<$format>) -> $crate::Read<Self> {
                match input.get::<u8>()? {
                    $($number => {
                        $($(let $field = input.get()?;)*)?
                        $(let $only = input.get()?;)?
                        Ok(Self::$variant $({ $($field),* })? $(($only))?)
                    })*
                    _ => Err($crate::invalid(concat!("a ", stringify!($type)))),
                }
            }
        }
    )*};
}
