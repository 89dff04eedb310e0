//! Facts about a subschema that follow from its place in the schema.

use crate::protocol::schema::{Subschema, SubschemaRole};

/// Whether the subschema only tests or narrows a value that is described elsewhere, as under `if` or `not`.
pub fn is_condition(subschema: &Subschema) -> bool {
    use SubschemaRole::{Contains, Dependent, Else, If, Not, PropertyNames, Then};
    let mut roles = subschema.lineage().map(|it| it.role);
    roles.any(|role| {
        matches!(
            role,
            If | Then | Else | Not | Dependent(_) | Contains | PropertyNames
        )
    })
}

/// The name of the nearest property or definition, or the schema's `key` for its root.
pub fn name<'a>(subschema: &Subschema<'a>, key: &'a str) -> &'a str {
    let named = subschema.lineage().find_map(|it| match it.role {
        SubschemaRole::Property(name)
        | SubschemaRole::PatternProperty(name)
        | SubschemaRole::Definition(name) => Some(name),
        _ => None,
    });
    named.unwrap_or(key)
}
