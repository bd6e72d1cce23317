//! Pinball in a window.
