//! Replaces `${…}` and its kin in one value, by the rules of the entry's client.

use std::path::{Path, PathBuf};

use regex::Captures;

use super::client::{Builtin, Fallback, Habit, ReferenceForm, Unset};
use super::{Answers, Client, ConfigEntry, ConfigInput, Surroundings};
use crate::base::i18n::Message;
use crate::protocol::wire::secrets::is_secret_setting;
use crate::system::storage;
use crate::{msg, pattern};

/// Where in an entry a value stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueSpot {
    /// The program, an argument or a path.
    Word,
    /// An argument of a shell, which replaces variables in its turn.
    Script,
    Variable,
    Header,
    /// The address, or a setting of the login.
    Remote,
}

pub(super) struct Replacer<'a> {
    pub entry: &'a ConfigEntry,
    pub client: &'static Client,
    pub surroundings: &'a Surroundings,
    pub answers: &'a Answers,
    /// The variables that references may name beside ours. A later one wins.
    pub loaded: Vec<(String, String)>,
    pub warnings: Vec<Message>,
    /// The secret values that were put in.
    pub secrets: Vec<String>,
}

struct VariableReference<'a> {
    form: ReferenceForm,
    /// A variable's name, an input's id or a path.
    name: &'a str,
    is_file: bool,
    fallback: Option<&'a str>,
    written: &'a str,
}

impl<'a> VariableReference<'a> {
    /// `None` for what no client would replace, such as a shell's `${file%.txt}`.
    fn parse(groups: &Captures<'a>) -> Option<Self> {
        let group = |name| groups.name(name).map(|found| found.as_str());
        let (form, rest, is_file) = match (group("braced"), group("kind")) {
            (Some(braced), _) => match braced.split_once(':') {
                Some(("env", rest)) => (ReferenceForm::Env, rest, false),
                Some(("file", rest)) => (ReferenceForm::File, rest, true),
                Some(("input", rest)) => (ReferenceForm::Input, rest, false),
                Some(("config" | "command" | "workspaceFolder", rest)) => {
                    (ReferenceForm::Editor, rest, false)
                }
                _ => match braced.strip_prefix("user_config.") {
                    Some(id) => (ReferenceForm::UserConfig, id, false),
                    None => (ReferenceForm::Braced, braced, false),
                },
            },
            (None, Some(kind)) => (ReferenceForm::Dollarless, group("name")?, kind == "file"),
            (None, None) => (ReferenceForm::Bare, group("bare")?, false),
        };
        let (name, fallback) = match rest.split_once(":-") {
            Some((name, fallback)) if !is_file => (name, Some(fallback)),
            _ => (rest, None),
        };
        (form != ReferenceForm::Braced
            || pattern!(r"^(?:[A-Za-z_][A-Za-z0-9_]*|/)$").is_match(name))
        .then_some(Self {
            form,
            name,
            is_file,
            fallback,
            written: groups.get_match().as_str(),
        })
    }

    /// The reference as messages show it, without what may be a secret:
    /// a fallback, or the end of a password with a `$`.
    fn shown(&self) -> String {
        match self.fallback {
            Some(fallback) => self.written.replacen(&format!(":-{fallback}"), ":-…", 1),
            None if self.form == ReferenceForm::Bare && self.name.contains(char::is_lowercase) => {
                "$…".to_owned()
            }
            None => self.written.to_owned(),
        }
    }
}

impl Replacer<'_> {
    /// Replaces the references in one value. A replacement is never searched for references in its turn.
    pub fn text(&mut self, written: &str, spot: ValueSpot) -> Result<String, Message> {
        let references = match self
            .client
            .syntax
            .forms
            .contains(&ReferenceForm::Dollarless)
        {
            // Such a client finds `{env:NAME}` even inside `${env:NAME}`, which leaves the dollar behind.
            true => pattern!(
                r"\{(?<kind>env|file):(?<name>[^{}]+)\}|\$\{(?<braced>\w+(?::-[^{}]*)?)\}|\$(?<bare>[A-Za-z_]\w*)"
            ),
            false => pattern!(
                r"(?x) \$\{ (?<braced> (?: [^{}] | \{[^{}]*\} )* ) \} | \$ (?<bare> [A-Za-z_][A-Za-z0-9_]* )
                | \{ (?<kind> env|file ) : (?<name> [^{}]+ ) \}"
            ),
        };
        let mut text = String::new();
        let mut done = 0;
        for groups in references.captures_iter(written) {
            let Some(reference) = VariableReference::parse(&groups) else {
                continue;
            };
            if let Some(value) = self.value(&reference, written, spot)? {
                text.push_str(&written[done..groups.get_match().start()]);
                text.push_str(&value);
                done = groups.get_match().end();
            }
        }
        Ok(text + &written[done..])
    }

    pub fn builtin(&self, builtin: Builtin) -> String {
        let file = &self.entry.file;
        let path = match builtin {
            Builtin::Text(text) => return text.to_owned(),
            Builtin::Workspace => file.workspace.clone(),
            Builtin::WorkspaceName => file.workspace.file_name().unwrap_or_default().into(),
            Builtin::Package => file.package().to_owned(),
            Builtin::Home(path) => self.under_home(&format!("~/{path}")),
        };
        path.to_string_lossy().into_owned()
    }

    pub fn under_home(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.surroundings.home) {
            (Ok(rest), Some(home)) => home.iter().chain(rest).collect(),
            _ => path.into(),
        }
    }

    pub fn warn(&mut self, warning: Message) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The replacement for a reference, or `None` to leave it as it is. `whole` is the value that holds the reference.
    fn value(
        &mut self,
        reference: &VariableReference,
        whole: &str,
        spot: ValueSpot,
    ) -> Result<Option<String>, Message> {
        let syntax = &self.client.syntax;
        let builtin = syntax
            .builtins
            .iter()
            .find(|(name, _)| *name == reference.name);
        if let (ReferenceForm::Braced, Some((_, builtin))) = (reference.form, builtin) {
            return Ok(Some(self.builtin(*builtin)));
        }
        let is_out_of_reach = self.client.has(Habit::OwnVariablesOnly)
            && !matches!(spot, ValueSpot::Header | ValueSpot::Remote);
        if is_out_of_reach || !syntax.forms.contains(&reference.form) {
            self.pass_over(reference, whole, spot);
            return Ok(None);
        }
        match reference.form {
            _ if reference.is_file => self.contents(reference.name).map(Some),
            ReferenceForm::Editor => {
                Err(msg!("clients-editor-only", reference = reference.shown()))
            }
            ReferenceForm::Input | ReferenceForm::UserConfig => self.answer(reference),
            _ => self.variable(reference, whole, spot),
        }
    }

    /// Warns of a reference that the client leaves alone, unless it looks meant for someone else.
    fn pass_over(&mut self, reference: &VariableReference, whole: &str, spot: ValueSpot) {
        let is_by_chance = reference.form == ReferenceForm::Bare
            && self.surroundings.variable(reference.name).is_none()
            && (reference.name.contains(char::is_lowercase)
                || whole.split(' ').all(|word| word != reference.written));
        if self.entry.file.client.is_some()
            && !is_by_chance
            && !self.is_left_to_the_server(reference, spot)
        {
            self.warn(msg!(
                "clients-not-replaced",
                client = self.client.name,
                reference = reference.shown()
            ));
        }
    }

    /// A shell replaces variables itself, and some servers replace those that their entry sets.
    fn is_left_to_the_server(&self, reference: &VariableReference, spot: ValueSpot) -> bool {
        let mut own = self
            .entry
            .definition
            .iter()
            .flat_map(|definition| &definition.launch.env);
        matches!(reference.form, ReferenceForm::Bare | ReferenceForm::Braced)
            && (spot == ValueSpot::Script
                || (spot == ValueSpot::Word && own.any(|(name, _)| name == reference.name)))
    }

    fn variable(
        &mut self,
        reference: &VariableReference,
        whole: &str,
        spot: ValueSpot,
    ) -> Result<Option<String>, Message> {
        let (name, client, syntax) = (reference.name, self.client.name, self.client.syntax);
        let loaded = self.loaded.iter().rfind(|(known, _)| known == name);
        let ours = self
            .surroundings
            .variable(name)
            .filter(|_| !self.client.has(Habit::OwnVariablesOnly));
        let set = ours
            .or(loaded.map(|(_, value)| value.as_str()))
            .map(str::to_owned);
        let value = match (set, reference.fallback, syntax.fallback) {
            (_, Some(_), Fallback::Never) => {
                self.warn(msg!(
                    "clients-no-fallback",
                    client = client,
                    reference = reference.shown()
                ));
                return Ok((syntax.unset == Unset::Empty).then(String::new));
            }
            (Some(value), fallback, rule)
                if !value.is_empty() || fallback.is_none() || rule == Fallback::IfUnset =>
            {
                self.secrets
                    .extend(is_secret_setting(name).then(|| value.clone()));
                value
            }
            (_, Some(fallback), _) if syntax.unset == Unset::Refused => {
                self.text(fallback, spot)?
            }
            (_, Some(fallback), _) => fallback.to_owned(),
            (_, None, _) => return self.unset(reference, spot),
        };
        let is_assigned = whole.contains(&format!("{name}="))
            && !whole.contains(&format!("{name}={}", reference.written));
        if spot == ValueSpot::Script
            && is_assigned
            && matches!(reference.form, ReferenceForm::Bare | ReferenceForm::Braced)
        {
            self.warn(msg!(
                "clients-replaced-before-shell",
                reference = reference.shown()
            ));
        }
        Ok(Some(value))
    }

    fn unset(
        &mut self,
        reference: &VariableReference,
        spot: ValueSpot,
    ) -> Result<Option<String>, Message> {
        let (client, shown) = (self.client.name, reference.shown());
        match (self.client.syntax.unset, spot) {
            (Unset::Empty, _)
            | (Unset::EmptyInSettings, ValueSpot::Variable | ValueSpot::Header) => {
                self.warn(msg!(
                    "clients-unset-empty",
                    client = client,
                    reference = shown
                ));
                return Ok(Some(String::new()));
            }
            _ if self.is_left_to_the_server(reference, spot) => {}
            (Unset::Refused, _) if reference.name == "CLAUDE_PROJECT_DIR" => {
                return Ok(Some(self.builtin(Builtin::Workspace)));
            }
            (Unset::Refused, _) if self.client.syntax.fallback == Fallback::Never => {
                return Err(msg!("clients-unset-needed", name = reference.name));
            }
            (Unset::Refused, _) => {
                return Err(msg!("clients-unset-variable", name = reference.name));
            }
            _ => self.warn(msg!(
                "clients-unset-kept",
                client = client,
                reference = shown
            )),
        }
        Ok(None)
    }

    fn answer(&mut self, reference: &VariableReference) -> Result<Option<String>, Message> {
        let undescribed = ConfigInput::undescribed(reference.name);
        let input = self
            .entry
            .inputs
            .iter()
            .find(|input| input.id == reference.name);
        let input = input.unwrap_or(&undescribed);
        let mut answer = match self.answers.get(&input.id) {
            Some(answer) if !answer.is_empty() || !input.is_optional || input.default.is_some() => {
                answer.clone()
            }
            _ if input.is_optional => {
                self.warn(msg!(
                    "clients-unset-kept",
                    client = self.client.name,
                    reference = reference.shown()
                ));
                return Ok(None);
            }
            _ => {
                return Err(msg!(
                    "clients-input-needed",
                    id = &input.id,
                    variable = input.variable()
                ));
            }
        };
        if reference.form == ReferenceForm::UserConfig && input.default.as_ref() == Some(&answer) {
            for (name, builtin) in self.client.syntax.builtins {
                answer = answer.replace(&format!("${{{name}}}"), &self.builtin(*builtin));
            }
        }
        self.secrets.extend(input.is_secret.then(|| answer.clone()));
        Ok(Some(answer))
    }

    /// The text of a referenced file. It counts as a secret, since such files are used to keep one out of the config.
    fn contents(&mut self, path: &str) -> Result<String, Message> {
        let path = self.entry.file.package().join(self.under_home(path));
        let text = storage::read_text(&path)?.trim().to_owned();
        self.secrets.push(text.clone());
        Ok(text)
    }
}
