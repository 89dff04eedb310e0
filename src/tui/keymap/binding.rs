use crate::base::i18n::Message;
use crate::tui::State;

/// One thing that the operator can do. Dispatch, footer, help, palette and docs all read this.
#[derive(Debug)]
pub struct Binding {
    /// The action's name under `[keys]` in the settings. The message `key-<name>` describes it.
    pub name: &'static str,
    /// The default keys, separated by spaces. With none, only the palette reaches the action.
    pub keys: &'static str,
    pub run: fn(&mut State),
    pub applies: fn(&State) -> bool,
    /// Whether the footer shows the action, as the message `key-<name>-short`.
    pub in_footer: bool,
}

/// The bindings of one context; `keys-<name>` is their heading.
#[derive(Debug)]
pub struct KeyGroup {
    pub name: &'static str,
    pub bindings: &'static [Binding],
}

pub const fn bind(name: &'static str, keys: &'static str, run: fn(&mut State)) -> Binding {
    Binding {
        name,
        keys,
        run,
        applies: |_| true,
        in_footer: false,
    }
}

impl Binding {
    pub const fn footer(self) -> Self {
        Self {
            in_footer: true,
            ..self
        }
    }

    /// Limits the binding to when `applies` holds. Otherwise it is hidden, and its keys fall through to the next one.
    pub const fn when(self, applies: fn(&State) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub fn description(&self) -> Message {
        Message::new(format!("key-{}", self.name))
    }

    pub fn short_description(&self) -> Message {
        Message::new(format!("key-{}-short", self.name))
    }
}

impl KeyGroup {
    pub fn heading(&self) -> Message {
        Message::new(format!("keys-{}", self.name))
    }
}
