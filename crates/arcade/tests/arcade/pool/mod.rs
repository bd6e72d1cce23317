//! The rules of pool.
