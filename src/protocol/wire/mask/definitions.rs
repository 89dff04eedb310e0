//! What a server defines is kept as served, apart from the credentials that it was given.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::json::{Schemas, ValueKind};
use super::known_values::Secrecy;
use super::{Masker, opens_json, spans};
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::json::Served;

impl Masker {
    /// Masks only the credentials that the server was given. JSON stays JSON.
    pub fn credentials<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.knows_a_credential() {
            text.into()
        } else if opens_json(text) {
            self.json(text, ValueKind::Definition, Schemas::default())
        } else {
            spans::masked(text, self.find_credentials(text))
        }
    }

    pub fn find_credentials(&self, text: &str) -> Vec<Range<usize>> {
        self.known().values.find(text, Secrecy::Credential)
    }

    pub fn knows_a_credential(&self) -> bool {
        self.known().values.has_any(Secrecy::Credential)
    }

    /// Whether the operator gave a credential on purpose, or logged in. Inherited variables do not count.
    pub fn was_given_credentials(&self) -> bool {
        self.known().was_given_credentials
    }

    /// The catalog as it may be written. Each entry keeps its index.
    pub fn catalog(&self, catalog: &Catalog) -> Catalog {
        let mut masked = catalog.clone();
        if let Some(handshake) = self.definition(&catalog.server.handshake.served()) {
            Arc::make_mut(&mut masked.server).handshake = handshake.into();
        }
        for tool in &mut masked.tools.entries {
            if let Some(definition) = self.definition(&tool.served()) {
                *tool = Arc::new(Tool::new(definition));
            }
        }
        let lists = [
            &mut masked.resources,
            &mut masked.templates,
            &mut masked.prompts,
        ];
        for entry in lists.into_iter().flat_map(|list| &mut list.entries) {
            if let Some(definition) = self.definition(&entry.served()) {
                *entry = Arc::new(definition.into());
            }
        }
        masked
    }

    /// The definition with its credentials masked. `None` where it holds none.
    pub fn definition(&self, served: &Served) -> Option<Served> {
        if !self.known().values.has_any(Secrecy::Credential) {
            return None;
        }
        self.rewritten(served, ValueKind::Definition, Schemas::default())
    }
}
