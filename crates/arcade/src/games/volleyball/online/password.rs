//! A password, and how a guest proves that it has it without sending it.

use serde::{Deserialize, Serialize};

/// The variable that gives a password without showing it in the list of processes.
const VARIABLE: &str = "CAROM_PASSWORD";
/// Makes the key differ from any that another program derives from the same password.
const CONTEXT: &str = "Carom arcade volleyball password";

/// The answer to a host's challenge.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Proof {
    pub challenge: u64,
    /// Of the challenge, with the password as the key.
    hash: [u8; blake3::OUT_LEN],
}

/// What a host may ask of its guest.
#[derive(Clone)]
pub struct Password([u8; blake3::KEY_LEN]);

impl Password {
    /// The one given, or else the one in the environment, if there is either.
    pub fn find(given: Option<String>) -> Option<Self> {
        let text = given.map(Into::into).or_else(|| std::env::var_os(VARIABLE)).filter(|text| !text.is_empty())?;
        Some(Self(blake3::derive_key(CONTEXT, text.as_encoded_bytes())))
    }

    pub(super) fn prove(&self, challenge: u64) -> Proof {
        Proof { challenge, hash: blake3::keyed_hash(&self.0, &challenge.to_le_bytes()).into() }
    }

    pub(super) fn accepts(&self, proof: Proof) -> bool {
        // Hashes are compared in constant time.
        blake3::Hash::from(self.prove(proof.challenge).hash) == blake3::Hash::from(proof.hash)
    }
}
