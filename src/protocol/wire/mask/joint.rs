//! Masks what speaks of several servers at once.
//!
//! Each server keeps a masker of its own, because the rules ask it what that server was given.

use super::Masker;
use crate::base::i18n::Message;
use crate::protocol::catalog::Catalog;

#[derive(Clone, Debug, Default)]
pub struct JointMasker(pub Vec<Masker>);

impl JointMasker {
    pub fn variables(&self, message: &mut Message) {
        self.0.iter().for_each(|masker| masker.variables(message));
    }

    /// Applies [`Masker::credentials`] for each server in turn.
    pub fn credentials(&self, text: &str) -> String {
        let mask = |text: String, masker: &Masker| masker.credentials(&text).into_owned();
        self.0.iter().fold(text.to_owned(), mask)
    }

    pub fn catalog(&self, catalog: &Catalog) -> Catalog {
        let mask = |catalog, masker: &Masker| masker.catalog(&catalog);
        self.0.iter().fold(catalog.clone(), mask)
    }
}
