//! Writes the components' builder methods.

/// Methods that set one field each and give the component back.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => $($field:ident).+ = $value:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $($argument: $type),*) -> Self {
            self.$($field).+ = $value;
            self
        }
    )*};
}

/// Methods that pass their argument to the builder of the same name on the engine's value in `$inner`.
macro_rules! forwarded {
    ($inner:tt: $($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $type) -> Self {
            self.$inner = self.$inner.$name($name);
            self
        }
    )*};
}

pub(crate) use {builders, forwarded};
