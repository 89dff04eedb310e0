//! Every sentence that a person reads is a [`Message`], worded by a [`Locale`] when it is shown.

mod bundle;
mod fluent_files;
mod locale;
mod locales;
mod message;
mod stored;

pub use fluent_files::FluentFiles;
pub use locale::Locale;
pub use locales::Locales;
pub use message::{Argument, Message};
pub use stored::StoredMessage;

/// A [`Message`]: `msg!("tools-count", count = tools.len())`.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::i18n::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// A message worded at once: `t!(locale, "tools-count", count = tools.len())`.
#[macro_export]
macro_rules! t {
    ($locale:expr, $($message:tt)+) => {
        $locale.say(&$crate::msg!($($message)+))
    };
}
