use super::alteration::{Alteration, AlterationKind};
use super::client::RealClient;
use super::passed_on::{ResultInClient, ResultView, SeenPart};
use crate::judge::cost::Tokenizer;
use crate::protocol::catalog::Tool;
use crate::protocol::json::Json;

impl ResultView {
    /// `result` is that of a `tools/call`, and `tool` the served definition of what was called.
    pub fn of(client: RealClient, server: &str, tool: Option<&Tool>, result: Json) -> Self {
        (client.profile().result)(&ResultInClient {
            server,
            tool,
            result,
        })
    }

    /// Why the client refuses the result, if it does.
    pub fn refusal(&self) -> Option<&Alteration> {
        let is_refused = self.is_error && self.parts.is_empty();
        let mut changes = self.changes.iter();
        changes.find(|change| is_refused && change.kind == AlterationKind::Dropped)
    }

    /// The text parts, a line apart.
    pub fn text(&self) -> String {
        self.parts
            .iter()
            .filter_map(SeenPart::text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Media are not counted: their price depends on the model.
    pub fn tokens(&self, tokenizer: Tokenizer) -> usize {
        tokenizer.count(&self.text())
    }
}
