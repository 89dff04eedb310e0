//! Finding the texts that a person reads in what a server serves.

use serde_json::Value;

use crate::protocol::catalog::server::SERVER_INFO;
use crate::protocol::catalog::{Catalog, List, Server, Tool};
use crate::protocol::schema::{Schema, Subschema, SubschemaRole, pointer};

/// Only this many texts of one schema are translated. The rest are shown as served.
const MOST_TEXTS: usize = 10_000;

/// A served object that has texts: the handshake, an entry of a list, or an elicitation.
#[derive(Clone, Copy, Debug)]
pub struct TextOwner<'a> {
    pub kind: SubjectKind,
    pub definition: &'a Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubjectKind {
    /// The result of the handshake.
    Server,
    Entry(List),
    /// The parameters of an elicitation.
    Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextMember {
    Title,
    Description,
    Instructions,
    Message,
}

/// The part of its owner that a text describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    Whole,
    Argument,
    Output,
}

#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub subject: TextOwner<'a>,
    pub member: TextMember,
    pub part: TextPart,
    /// Empty where the server has none, though it may still have a translation.
    pub original: &'a str,
    /// The object that has the member, and its place in the definition.
    pub(super) holder: &'a Value,
    pub(super) holder_pointer: String,
    /// For a text in a schema: the member that holds the schema, and the place within it.
    pub(super) schema: Option<(&'static str, Subschema<'a>)>,
}

impl SubjectKind {
    pub const TOOLS: Self = Self::Entry(List::Tools);
    /// The kinds that a server can be asked for again.
    pub const SERVED: [Self; 5] = [
        Self::TOOLS,
        Self::Entry(List::Resources),
        Self::Entry(List::Templates),
        Self::Entry(List::Prompts),
        Self::Server,
    ];
}

impl TextMember {
    pub fn key(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Description => "description",
            Self::Instructions => "instructions",
            Self::Message => "message",
        }
    }
}

impl<'a> TextOwner<'a> {
    pub fn server(server: &'a Server) -> Self {
        Self {
            kind: SubjectKind::Server,
            definition: &server.handshake,
        }
    }

    pub fn tool(tool: &'a Tool) -> Self {
        Self::entry(List::Tools, tool.definition())
    }

    pub fn entry(list: List, definition: &'a Value) -> Self {
        Self {
            kind: SubjectKind::Entry(list),
            definition,
        }
    }

    pub fn question(params: &'a Value) -> Self {
        Self {
            kind: SubjectKind::Question,
            definition: params,
        }
    }

    /// The entries of one list, in served order.
    pub fn listed_in(catalog: &'a Catalog, list: List) -> Vec<Self> {
        let entries = match list {
            List::Tools => {
                return catalog
                    .tools
                    .entries
                    .iter()
                    .map(|it| Self::tool(it))
                    .collect();
            }
            List::Resources => &catalog.resources.entries,
            List::Templates => &catalog.templates.entries,
            List::Prompts => &catalog.prompts.entries,
        };
        entries.iter().map(|it| Self::entry(list, it)).collect()
    }

    /// The server, then the entries of each list.
    pub fn all_in(catalog: &'a Catalog) -> impl Iterator<Item = Self> {
        let entries = List::ALL
            .into_iter()
            .flat_map(|it| Self::listed_in(catalog, it));
        [Self::server(&catalog.server)].into_iter().chain(entries)
    }

    /// The name or the address that identifies the owner.
    pub fn key(self) -> Option<&'a str> {
        match self.kind {
            SubjectKind::Server => Some(self.identity().0["name"].as_str().unwrap_or("server")),
            SubjectKind::Entry(List::Tools | List::Prompts) => self.definition["name"].as_str(),
            SubjectKind::Entry(List::Resources) => self.definition["uri"].as_str(),
            SubjectKind::Entry(List::Templates) => self.definition["uriTemplate"].as_str(),
            SubjectKind::Question => None,
        }
    }

    /// The owner's own title, description or instructions, even if the server gave none.
    pub fn text(self, member: TextMember) -> Text<'a> {
        let is_annotated = member == TextMember::Title
            && !self.definition["title"].is_string()
            && self.definition["annotations"]["title"].is_string();
        let (holder, holder_pointer) = match (self.kind, member) {
            (SubjectKind::Server, TextMember::Title | TextMember::Description) => self.identity(),
            (SubjectKind::Entry(List::Tools), _) if is_annotated => {
                (&self.definition["annotations"], "/annotations".to_owned())
            }
            _ => (self.definition, String::new()),
        };
        self.text_in(holder, holder_pointer, member, TextPart::Whole)
    }

    /// All the owner's texts, in reading order.
    pub fn texts(self) -> Vec<Text<'a>> {
        let own = [TextMember::Title, TextMember::Description].into_iter();
        let own = own.chain((self.kind == SubjectKind::Server).then_some(TextMember::Instructions));
        let mut texts: Vec<_> = own.map(|member| self.text(member)).collect();
        texts.extend(self.texts_of(TextPart::Argument));
        texts.extend(self.texts_of(TextPart::Output));
        texts.retain(|text| !text.original.trim().is_empty());
        texts
    }

    /// The texts of its arguments or of its output, at any depth. Some have no original.
    pub(super) fn texts_of(self, part: TextPart) -> Vec<Text<'a>> {
        match (self.kind, part) {
            (SubjectKind::Entry(List::Tools), TextPart::Argument) => {
                self.in_schema("inputSchema", part)
            }
            (SubjectKind::Entry(List::Tools), TextPart::Output) => {
                self.in_schema("outputSchema", part)
            }
            (SubjectKind::Question, TextPart::Argument) => self.in_schema("requestedSchema", part),
            (SubjectKind::Entry(List::Prompts), TextPart::Argument) => self.in_prompt_arguments(),
            _ => Vec::new(),
        }
    }

    fn in_schema(self, key: &'static str, part: TextPart) -> Vec<Text<'a>> {
        let subschemas = Schema::new(&self.definition[key]).walk_reachable().skip(1);
        let texts = subschemas.flat_map(|subschema| {
            let has_title = is_title_shown(&subschema);
            let is_described = subschema.value["description"].is_string()
                || matches!(subschema.role, SubschemaRole::Property(_));
            let title = has_title.then_some(TextMember::Title);
            let members = title
                .into_iter()
                .chain(is_described.then_some(TextMember::Description));
            members.map(move |member| {
                let place = format!("/{key}{}", subschema.pointer());
                Text {
                    schema: Some((key, subschema.clone())),
                    ..self.text_in(subschema.value, place, member, part)
                }
            })
        });
        texts.take(MOST_TEXTS).collect()
    }

    fn in_prompt_arguments(self) -> Vec<Text<'a>> {
        let arguments = self.definition["arguments"]
            .as_array()
            .into_iter()
            .flatten();
        let texts = arguments.enumerate().flat_map(|(index, argument)| {
            let title = (!argument["description"].is_string()).then_some(TextMember::Title);
            title
                .into_iter()
                .chain([TextMember::Description])
                .map(move |member| {
                    self.text_in(
                        argument,
                        format!("/arguments/{index}"),
                        member,
                        TextPart::Argument,
                    )
                })
        });
        texts.take(MOST_TEXTS).collect()
    }

    fn text_in(
        self,
        holder: &'a Value,
        holder_pointer: String,
        member: TextMember,
        part: TextPart,
    ) -> Text<'a> {
        Text {
            subject: self,
            member,
            part,
            original: holder[member.key()].as_str().unwrap_or_default(),
            holder,
            holder_pointer,
            schema: None,
        }
    }

    /// `serverInfo` and its pointer, wherever the era puts it.
    fn identity(self) -> (&'a Value, String) {
        match self.definition["_meta"].get(SERVER_INFO) {
            Some(info) => (info, pointer::join("/_meta", SERVER_INFO)),
            None => (&self.definition["serverInfo"], "/serverInfo".to_owned()),
        }
    }
}

/// Whether a form shows this title, as it does for a branch and for a field with no description. A title that only
/// repeats a name, as generators write them, needs no translation.
fn is_title_shown(subschema: &Subschema) -> bool {
    let Some(title) = subschema.value["title"].as_str() else {
        return false;
    };
    match subschema.role {
        SubschemaRole::AnyOf(_) | SubschemaRole::OneOf(_) => true,
        SubschemaRole::Definition(name) => title != name,
        SubschemaRole::Property(name) if title.replace(' ', "_").eq_ignore_ascii_case(name) => {
            false
        }
        _ => !subschema.value["description"].is_string(),
    }
}

impl<'a> Text<'a> {
    /// The text's pointer in its subject's definition.
    pub fn pointer(&self) -> String {
        pointer::join(&self.holder_pointer, self.member.key())
    }

    /// The names of the fields that lead to the text, from the root of its schema or from the definition that holds it.
    pub(super) fn field_names(&self) -> Vec<&'a str> {
        let Some((_, subschema)) = &self.schema else {
            let is_argument = self.part == TextPart::Argument;
            return Vec::from_iter(self.holder["name"].as_str().filter(|_| is_argument));
        };
        let roles = subschema.lineage().map(|it| it.role);
        let mut names: Vec<_> = roles
            .take_while(|role| !matches!(role, SubschemaRole::Definition(_)))
            .filter_map(|role| match role {
                SubschemaRole::Property(name) => Some(name),
                _ => None,
            })
            .collect();
        names.reverse();
        names
    }
}
