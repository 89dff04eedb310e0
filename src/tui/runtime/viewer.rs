use std::sync::{Arc, Weak};

use image::imageops::FilterType;
use ratatui::layout::Size;
use ratatui_image::picker::{Picker, ProtocolType};
use ratatui_image::protocol::Protocol;
use ratatui_image::{FontSize, Resize};
use tokio::sync::oneshot;

use super::Runtime;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::content::{Binary, Medium, Reply};
use crate::report::document::{self, DocumentSubject};
use crate::tui::Event;
use crate::tui::features::viewer::ViewerEffect;
use crate::tui::widgets::viewer::{DocumentSlot, Loaded, Measure};

/// The room that the header, the tabs, the footer and the dialog's borders take around an image.
const AROUND_IMAGE: Size = Size::new(4, 6);
const USUAL_CELL: FontSize = FontSize::new(10, 20);

/// A viewer's request under way. Dropping this cancels it.
pub struct Fetch {
    slot: Weak<DocumentSlot>,
    canceller: oneshot::Sender<()>,
}

pub fn execute(runtime: &mut Runtime, effect: ViewerEffect) {
    match effect {
        ViewerEffect::Build {
            subject,
            is_raw,
            slot,
        } => {
            runtime.compute(move || fill(&slot, || Loaded::new(subject, is_raw)));
        }
        ViewerEffect::Encode {
            base64,
            protocol,
            slot,
        } => runtime.compute(move || {
            slot.0.get_or_init(|| encode(&base64, protocol));
            Event::Redraw
        }),
        ViewerEffect::Fetch {
            request,
            tokenizer,
            slot,
        } => {
            let Some(session) = runtime.session() else {
                let closed = Reply::Failed(Failure::Closed.message());
                return runtime.compute(move || fill(&slot, || loaded(closed)));
            };
            let (canceller, cancelled) = oneshot::channel();
            runtime.fetches.retain(|it| !it.canceller.is_closed());
            runtime.fetches.push(Fetch {
                slot: Weak::clone(&slot),
                canceller,
            });
            runtime.spawn(async move {
                let cancel = async { cancelled.await.unwrap_or_default() };
                let outcome = session.request_with(*request, drop, cancel).await;
                let load = move || {
                    let measure = outcome.answer.result().map(|result| Measure {
                        duration: outcome.duration,
                        tokens: tokenizer.result_cost(result),
                    });
                    Loaded {
                        measure,
                        ..loaded(outcome.answer.into())
                    }
                };
                let filled = tokio::task::spawn_blocking(move || fill(&slot, load));
                filled.await.unwrap_or(Event::Redraw)
            });
        }
        ViewerEffect::Cancel(slot) => runtime.fetches.retain(|it| !it.slot.ptr_eq(&slot)),
    }
}

/// Encodes an image to fit a dialog that fills the terminal at its present size.
fn encode(base64: &str, protocol: ProtocolType) -> Result<Protocol, Message> {
    let medium = Medium::Image;
    let image = document::decode_image(&Binary { medium, base64 }.decode()?)?;
    let window = crossterm::terminal::window_size().ok();
    let cell = window.as_ref().and_then(|it| {
        let (width, height) = (
            it.width.checked_div(it.columns)?,
            it.height.checked_div(it.rows)?,
        );
        (width > 0 && height > 0).then_some(FontSize::new(width, height))
    });
    let (columns, rows) = window.map_or((0, 0), |window| (window.columns, window.rows));
    let room = Size::new(
        columns.saturating_sub(AROUND_IMAGE.width).max(1),
        rows.saturating_sub(AROUND_IMAGE.height).max(1),
    );
    #[expect(
        deprecated,
        reason = "its replacement reads stdin, which the event loop owns"
    )]
    let mut picker = Picker::from_fontsize(cell.unwrap_or(USUAL_CELL));
    picker.set_protocol_type(protocol);
    let encoded = picker.new_protocol(image, room, Resize::Fit(Some(FilterType::Triangle)));
    encoded.map_err(|_| msg!("viewer-image-damaged"))
}

fn loaded(reply: Reply) -> Loaded {
    let reply = Arc::new(reply);
    Loaded::new(DocumentSubject::Reply { reply, tool: None }, false)
}

fn fill(slot: &Weak<DocumentSlot>, load: impl FnOnce() -> Loaded) -> Event {
    if let Some(slot) = slot.upgrade() {
        slot.get_or_init(load);
    }
    Event::Redraw
}
