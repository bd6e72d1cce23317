//! Pool in a window.
