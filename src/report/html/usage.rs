//! How much a tapped client used each tool.

use super::Section;
use crate::report::Report;
use crate::report::markup::element;
use crate::report::usage::{USAGE_COLUMNS, UsageLine};

pub fn section(report: &Report) -> Option<Section> {
    let table = report.usage_table()?;
    let count = |tag, text: &String| element(tag).class("count").text(text);
    let headings = table.headings.iter().map(|heading| count("th", heading));
    let tool = element("th").text(&table.tool_heading);
    let head = element("tr").class("muted");
    let head = head.holding([tool].into_iter().chain(headings));
    let row = |line: &UsageLine| {
        let mut cells = vec![element("th").holding([element("code").text(&line.tool)])];
        match &line.figures {
            Some(figures) => cells.extend(figures.iter().map(|figure| count("td", figure))),
            None => {
                let cell = element("td").class("count muted");
                cells.push(cell.set("colspan", USAGE_COLUMNS).text(&table.no_calls));
            }
        }
        element("tr").holding(cells)
    };
    let remarks = table.remarks.iter().map(|it| element("p").text(it));
    let mut body: Vec<_> = remarks.collect();
    if !table.lines.is_empty() {
        let rows = [head].into_iter().chain(table.lines.iter().map(row));
        body.push(element("table").class("chart costs").lines(rows));
    }
    Some(Section {
        id: "usage",
        heading: table.title.clone(),
        body,
    })
}
