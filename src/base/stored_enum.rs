//! Macros that give an enum a stored form of its own, so that no rename in the code changes a file.

/// Declares the stored form of an enum, with the word that a file holds for each variant, and converts both ways.
#[macro_export]
macro_rules! stored_enum {
    ($visibility:vis $stored:ident for $own:ident {
        $(
            $(#[$attribute:meta])*
            $variant:ident $(($value:ident: $value_type:ty))? $({ $field:ident: $field_type:ty })? $(= $word:literal)?,
        )*
    }) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $visibility enum $stored {
            $(
                $(#[$attribute])*
                $(#[serde(rename = $word)])?
                $variant $(($value_type))? $({ $field: $field_type })?,
            )*
        }

        $crate::convert_enum!($own, $stored: { $($variant $(($value))? $({ $field })?,)* });
    };
}

/// Converts both ways between an enum and its stored form. A variant that only one of them has does not compile.
#[macro_export]
macro_rules! convert_enum {
    ($own:ident, $stored:ident: $variants:tt) => {
        $crate::convert_enum!($own => $stored: $variants);
        $crate::convert_enum!($stored => $own: $variants);
    };
    ($from:ident => $to:ident: { $($variant:ident $(($value:ident))? $({ $field:ident })?,)* }) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                match from {
                    $(
                        $from::$variant $(($value))? $({ $field })? => {
                            Self::$variant $(($value.into()))? $({ $field: $field.into() })?
                        }
                    )*
                }
            }
        }
    };
}
