//! `--arg` and `--complete`, for what takes named texts: a prompt, or a resource template.

use serde_json::{Map, Value};

use crate::base::i18n::Message;
use crate::msg;
use crate::sources::session::Request;
use crate::system::config::toml_file::nearest;

#[derive(Debug, clap::Args)]
pub struct NamedValues {
    #[arg(long, value_name = "variable", allow_hyphen_values = true)]
    arg: Vec<String>,
    #[arg(long, value_name = "typed")]
    complete: Option<String>,
}

impl NamedValues {
    /// The text of an argument is never quoted back: it may be a secret.
    pub fn read(&self) -> Result<Value, Message> {
        let pair = |assignment: &String| match assignment.split_once('=') {
            Some((name, text)) if !name.is_empty() => Ok((name.to_owned(), text.into())),
            _ => Err(msg!("inventory-bad-argument")),
        };
        self.arg
            .iter()
            .map(pair)
            .collect::<Result<Map<_, _>, _>>()
            .map(Value::Object)
    }

    /// Refuses a name that is not declared, and a required one that is missing.
    pub fn check(&self, declared: &[(&str, bool)]) -> Result<(), Message> {
        let values = self.read()?;
        let given = values
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .map(String::as_str);
        let names = || declared.iter().map(|(name, _)| *name);
        let mut given = given.chain(self.completed().map(|(name, _)| name));
        if let Some(name) = given.find(|name| names().all(|known| known != *name)) {
            return Err(match nearest(name, names()) {
                Some(nearest) => msg!("inventory-unknown-argument", name = name, nearest = nearest),
                None => msg!("inventory-no-arguments", name = name),
            });
        }
        let missing = declared
            .iter()
            .find(|(name, required)| *required && values.get(name).is_none());
        match missing.filter(|_| self.complete.is_none()) {
            Some((name, _)) => Err(msg!("inventory-missing-argument", name = *name)),
            None => Ok(()),
        }
    }

    /// The request to send in place of the usual one, under `--complete`.
    pub fn completion(&self, reference: Value, values: &Value) -> Option<Request> {
        let (name, typed) = self.completed()?;
        Some(Request::complete(reference, name, typed, values.clone()))
    }

    fn completed(&self) -> Option<(&str, &str)> {
        let wanted = self.complete.as_deref()?;
        Some(wanted.split_once('=').unwrap_or((wanted, "")))
    }
}
