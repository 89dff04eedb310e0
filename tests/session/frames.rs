use std::time::Duration;

use futures::FutureExt;
use mcp_inspect::protocol::wire::framing::{EventStream, Lines, Piece};
use mcp_inspect::protocol::wire::{Direction, Flaw, Frame, Id, Kind, WireLog, sniff_id};

fn frame(direction: Direction, text: &str) -> Frame {
    Frame::message(direction, text.into())
}

fn whole(text: &str) -> Piece {
    Piece::Whole(text.into())
}

#[test]
fn each_frame_gets_its_kind_and_its_flaws() {
    let cases: [(&str, Kind, &[Flaw]); 12] = [
        (
            r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#,
            Kind::Request,
            &[],
        ),
        (
            r#"{"jsonrpc":"2.0","method":"a","params":{}}"#,
            Kind::Notification,
            &[],
        ),
        (
            r#"{"jsonrpc":"2.0","id":"a","result":{}}"#,
            Kind::Result,
            &[],
        ),
        (
            r#"{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":""}}"#,
            Kind::Error,
            &[],
        ),
        (
            r#"[{"jsonrpc":"2.0","id":1,"result":{}}]"#,
            Kind::Batch,
            &[],
        ),
        (r#"{"id":1,"result":{}}"#, Kind::Result, &[Flaw::NoVersion]),
        (
            r#"{"jsonrpc":"2.0","id":null,"method":"a"}"#,
            Kind::Notification,
            &[Flaw::BadId],
        ),
        (
            r#"{"jsonrpc":"2.0","method":"a","params":[]}"#,
            Kind::Notification,
            &[Flaw::BadParams],
        ),
        (
            r#"{"jsonrpc":"2.0","id":1,"error":{"code":"1"}}"#,
            Kind::Error,
            &[Flaw::BadError],
        ),
        (
            r#"{"id":7,"method":"GET","path":"/"}"#,
            Kind::Stray,
            &[Flaw::NotMessage],
        ),
        ("[1]", Kind::Stray, &[Flaw::NotMessage]),
        ("ready", Kind::Stray, &[Flaw::NotJson]),
    ];
    for (text, kind, flaws) in cases {
        let frame = frame(Direction::Received, text);
        assert_eq!(
            (frame.kind, frame.flaws.as_slice()),
            (kind, flaws),
            "{text}"
        );
    }
}

#[test]
fn a_reply_pairs_once_within_its_connection_and_direction() {
    let log = WireLog::new();
    let request = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add"}}"#;
    let reply = r#"{"jsonrpc":"2.0","id":"1","result":{}}"#;
    log.push(frame(Direction::Sent, request));
    assert_eq!(log.push(frame(Direction::Sent, reply)).answers, None);
    assert_eq!(
        log.push(Frame {
            connection: 9,
            ..frame(Direction::Received, reply)
        })
        .answers,
        None
    );
    let paired = log.push(frame(Direction::Received, reply));
    assert_eq!(paired.answers.map(|pairing| pairing.request), Some(1));
    assert_eq!(
        (paired.method.as_deref(), paired.subject.as_deref()),
        (Some("tools/call"), Some("add"))
    );
    assert_eq!(log.push(frame(Direction::Received, reply)).answers, None);
}

#[test]
fn the_log_keeps_its_newest_frames_and_counts_the_rest() {
    let log = WireLog::with_capacity(10_000);
    for _ in 0..1000 {
        log.push(Frame::new(Direction::Received, Kind::Stderr, Vec::new()));
    }
    let kept = log.since(0);
    assert!(kept.dropped > 900);
    assert_eq!(kept.frames.len() as u64 + kept.dropped, 1000);
    assert_eq!(kept.frames[0].number, kept.dropped + 1);
    assert_eq!(
        (log.get(kept.dropped), log.get(1000).unwrap().number),
        (None, 1000)
    );
    assert_eq!(
        (
            log.since(998).frames.len(),
            log.since(u64::MAX).frames.len()
        ),
        (2, 0)
    );
    assert!(
        log.changed(999).now_or_never().is_some() && log.changed(1000).now_or_never().is_none()
    );
}

#[test]
fn a_line_past_the_limit_is_reported_at_once_and_skipped() {
    let mut lines = Lines::new(4);
    assert_eq!(lines.feed(b"ab\r\n123"), [whole("ab")]);
    assert_eq!(lines.feed(b"45"), [Piece::TooLarge(b"1234".into())]);
    assert_eq!(lines.feed(b"678\nok\nend"), [whole("ok")]);
    assert_eq!(lines.finish(), Some(whole("end")));
}

#[test]
fn an_event_stream_is_read_as_the_standard_says() {
    let mut stream = EventStream::new(100);
    let body = "\u{feff}: hello\r\nid: 7\rretry: 50\ndata:\n\nevent: e\ndata: a\r\ndata:b\r\n\r\nid: 8\ndata: cut";
    let events = stream.feed(body.as_bytes());
    assert_eq!(events.len(), 1);
    assert_eq!(
        (events[0].name.as_str(), &events[0].data),
        ("e", &whole("a\nb"))
    );
    stream.restart();
    assert_eq!(stream.feed(b"data: next\n\n")[0].data, whole("next"));
    assert_eq!(
        (stream.last_id.as_deref(), stream.retry),
        (Some("7"), Some(Duration::from_millis(50)))
    );
}

#[test]
fn only_the_top_level_id_of_a_reply_is_sniffed() {
    assert_eq!(
        sniff_id(br#"{"result":{"id":1,"a":"\"id\":2"},"id" : 3}"#),
        Some(Id::Number(3))
    );
    assert_eq!(sniff_id(br#"{"id":3,"level":NaN}"#), None);
}
