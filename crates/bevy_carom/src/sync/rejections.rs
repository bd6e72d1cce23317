//! Tells the game of components that the engine refused.

use crate::events::Rejected;
use bevy::{ecs::system::SystemParam, prelude::*};
use std::fmt::Display;

/// The result of applying one component.
pub(crate) type SyncResult = Result<(), Box<dyn std::error::Error>>;

#[derive(SystemParam)]
pub(crate) struct Rejections<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    rejected: MessageWriter<'w, Rejected>,
}

impl Rejections<'_, '_> {
    /// If `outcome` is an error, logs it and writes a [`Rejected`] message.
    pub fn check(&mut self, entity: Entity, part: &str, outcome: Result<(), impl Display>) {
        let Err(cause) = outcome else { return };
        let name = self.names.get(entity).map(|name| format!(" ({name})")).unwrap_or_default();
        let message = format!("skipped the {part} of entity {entity}{name}: {cause}");
        error!("{message}");
        self.rejected.write(Rejected { entity, message });
    }
}
