//! The real state, update, runtime and views, on a terminal in memory.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use mcp_inspect::base::i18n::Locales;
use mcp_inspect::base::text::width;
use mcp_inspect::judge::rules::Evidence;
use mcp_inspect::protocol::wire::WireLog;
use mcp_inspect::sources::session::Options;
use mcp_inspect::system::config::{Settings, Source};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::theme::ColourDepth;
use mcp_inspect::tui::{self, Effect, Event, Input, Key, Runtime, Start, State};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tokio::sync::mpsc::UnboundedReceiver;

use super::binary::{BINARY, Sandbox};

pub struct Inspector {
    pub state: State,
    pub size: (u16, u16),
    pub sandbox: Sandbox,
    runtime: Runtime,
    arrivals: UnboundedReceiver<Event>,
    frames_seen: u64,
    tokio: tokio::runtime::Runtime,
}

pub fn demo() -> Target {
    Target::command([BINARY, "demo-server"])
}

impl Inspector {
    /// Connected, counted and judged, in English at 80x24.
    pub fn on(target: Target) -> Self {
        let mut inspector = Self::start(Some(Source::Live(target)), |_, _| {});
        inspector.settle();
        inspector
    }

    /// As [`Self::on`], with each call written to this audit log.
    pub fn audited(target: Target, log: impl Into<PathBuf>) -> Self {
        let mut inspector = Self::start(Some(Source::Live(target)), |start, _| {
            start.settings.audit_log = Some(log.into());
        });
        inspector.settle();
        inspector
    }

    pub fn start(source: Option<Source>, adjust: impl FnOnce(&mut Start, &mut Options)) -> Self {
        let (sandbox, locales) = (Sandbox::new(), Locales::built_in());
        let mut start = Start {
            source,
            settings: Settings::default(),
            evidence: Evidence::default(),
            home: Some(Home::at(sandbox.home())),
            locale: locales.english().clone(),
            locales,
            wire: WireLog::new(),
            depth: ColourDepth::True,
            is_light: false,
            working_folder: None,
        };
        let mut options = Options::default();
        adjust(&mut start, &mut options);
        let state = State::new(start).unwrap();
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let tokio = builder.worker_threads(1).enable_all().build().unwrap();
        let (runtime, arrivals) = tokio.block_on(async { Runtime::new(&state, options) });
        let mut inspector = Self {
            state,
            size: (80, 24),
            sandbox,
            runtime,
            arrivals,
            frames_seen: 0,
            tokio,
        };
        inspector.send(Event::Tick);
        inspector
    }

    /// A frame is drawn first, as on a real terminal.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.buffer();
        let _inside = self.tokio.enter();
        self.runtime.apply(&mut self.state, event);
        self
    }

    /// Keys as the settings spell them: `"down enter ctrl+s"`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.send(Event::Input(Input::Key(Key::parse(key).unwrap())));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.send(Event::Input(Input::Key(
                Key::parse(&letter.to_string()).unwrap(),
            )));
        }
        self
    }

    pub fn mouse(&mut self, kind: MouseEventKind, place: (u16, u16)) -> &mut Self {
        self.send(Self::mouse_event(kind, place))
    }

    pub fn mouse_event(kind: MouseEventKind, (column, row): (u16, u16)) -> Event {
        let modifiers = KeyModifiers::NONE;
        Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        })
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    /// The column and row where `text` first shows.
    #[track_caller]
    pub fn find(&self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let mut rows = screen.lines().zip(0..);
        let place =
            rows.find_map(|(line, row)| Some((width(&line[..line.find(text)?]) as u16, row)));
        place.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    /// Until the newest lists are on screen with their verdicts.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.wait_until(|it| {
            let inspection = &it.state.inspection;
            let judged = (inspection.analysis.as_ref()).map(|analysis| &analysis.evidence.catalog);
            !inspection.is_listing()
                && judged.is_some_and(|it| std::sync::Arc::ptr_eq(it, &inspection.evidence.catalog))
        })
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|inspector| inspector.text().contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "gave up waiting at\n{}",
                self.text()
            );
            self.take_news(Duration::from_millis(50));
        }
        self
    }

    /// Applies what the runtime has to report, waiting at most `patience` for it.
    pub fn take_news(&mut self, patience: Duration) {
        let next = async { tokio::time::timeout(patience, self.arrivals.recv()).await };
        if let Ok(Some(event)) = self.tokio.block_on(next) {
            self.send(event);
        }
        if self
            .runtime
            .wake
            .take_if(|wake| *wake <= Instant::now())
            .is_some()
        {
            self.send(Event::Tick);
        }
        if self.state.inspection.wire.last() != self.frames_seen {
            self.frames_seen = self.state.inspection.wire.last();
            self.send(Event::Frames);
        }
    }

    pub fn execute(&mut self, effect: Effect) {
        let _inside = self.tokio.enter();
        self.runtime.execute(&self.state, effect);
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }

    pub fn has_quit(&self) -> bool {
        self.runtime.is_quitting
    }

    pub fn buffer(&self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal
            .draw(|frame| tui::draw(&self.state, frame))
            .unwrap()
            .buffer
            .clone()
    }

    /// No-break spaces are given as plain ones.
    pub fn text(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer
            .content
            .chunks(usize::from(self.size.0).max(1))
            .map(|cells| {
                let (mut row, mut covered) = (String::new(), 0);
                for cell in cells {
                    if covered == 0 {
                        row += cell.symbol();
                        covered = width(cell.symbol()).max(1);
                    }
                    covered -= 1;
                }
                row.replace('\u{a0}', " ").trim_end().to_owned()
            });
        rows.collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Inspector {
    fn drop(&mut self) {
        self.tokio.block_on(self.runtime.close());
    }
}
