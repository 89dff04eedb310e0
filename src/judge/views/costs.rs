use super::catalog_view::ClientView;
use super::claude_code;
use super::tool_view::Seen;
use crate::judge::cost::Costs;
use crate::protocol::catalog::in_shares;

/// What a view puts in the model's context. Its tools are counted as served ones are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ViewCosts {
    /// The cost of each tool, by served index. A dropped tool costs nothing.
    pub tools: Vec<usize>,
    pub tools_total: usize,
    pub instructions: usize,
    /// What is sent before the first call: less than the total where the client defers definitions.
    pub upfront: usize,
}

impl ViewCosts {
    /// Counts with the tokenizer of `served`.
    pub fn of(view: &ClientView, served: &Costs) -> Self {
        let tokenizer = served.tokenizer;
        let kept: Vec<&Seen> = view.seen().map(|(_, seen)| seen).collect();
        let counts = in_shares(&kept, |share| {
            let mut counter = tokenizer.phrase_counter();
            let count = |seen| counter.count(&serde_json::to_string(seen).unwrap_or_default());
            share.iter().map(count).collect()
        });
        let mut tools = vec![0; view.tools.len()];
        for ((index, _), count) in view.seen().zip(counts) {
            tools[index] = count;
        }
        let instructions = view
            .instructions
            .seen
            .as_ref()
            .map_or(0, |text| tokenizer.count(text));
        let (mut upfront, mut deferred) = (instructions, Vec::new());
        for (index, seen) in view.seen() {
            match view.client.defers() && !claude_code::is_always_loaded(seen.served()) {
                true => deferred.push(seen.name()),
                false => upfront += tools[index],
            }
        }
        Self {
            tools_total: tools.iter().sum(),
            tools,
            instructions,
            upfront: upfront + tokenizer.count(&deferred.join("\n")),
        }
    }

    pub fn total(&self) -> usize {
        self.tools_total + self.instructions
    }
}
