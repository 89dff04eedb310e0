//! What a confined server did.

use super::Section;
use crate::report::Report;
use crate::report::markup::element;

pub fn section(report: &Report) -> Option<Section> {
    let account = report.sandbox_account()?;
    let mut body = vec![element("p").text(account.confinement)];
    for (title, lines) in account.periods {
        let items = lines.into_iter().map(|line| element("li").text(line));
        body.extend([element("h3").text(title), element("ul").lines(items)]);
    }
    Some(Section {
        id: "sandbox",
        heading: account.title,
        body,
    })
}
