use std::{
    fmt,
    io::{Error, ErrorKind, Result},
};
use web_sys::{Storage, wasm_bindgen::JsValue};

const KEY: &str = "carom.saved";

/// The entry in the browser's local storage that holds records and settings. Each write to it is atomic.
pub struct Place;

fn refused(_: JsValue) -> Error {
    Error::other("the browser's storage is full or turned off")
}

fn storage() -> Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| refused(JsValue::NULL))
}

fn get(key: &str) -> Result<String> {
    storage()?.get_item(key).map_err(refused)?.ok_or(ErrorKind::NotFound.into())
}

impl Place {
    /// The default location.
    pub fn usual() -> Option<Self> {
        Some(Self)
    }

    pub(super) fn read(&self) -> Result<String> {
        get(KEY)
    }

    pub(super) fn write(&self, text: &str) -> Result<()> {
        storage()?.set_item(KEY, text).map_err(refused)
    }

    /// Local storage has no lock.
    pub(super) fn lock(&self) -> Result<impl Sized> {
        Ok(())
    }

    /// Moves the entry to an unused key, and returns that key.
    pub(super) fn set_aside(&self) -> Result<String> {
        let free = (1u32..).map(|number| format!("{KEY}.kept-{number}")).find(|key| get(key).is_err());
        let (free, storage) = (free.unwrap_or_default(), storage()?);
        storage.set_item(&free, &get(KEY)?).and_then(|()| storage.remove_item(KEY)).map_err(refused)?;
        Ok(free)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{KEY} in local storage")
    }
}
