use std::fs;

use mcp_inspect::judge::rules::settings::Waiver;
use mcp_inspect::system::config::{Amendment, Settings};

fn amended(before: &str) -> (String, Vec<Waiver>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mcp-inspect.toml");
    fs::write(&file, before).unwrap();
    let waiver = Waiver {
        rule: "X-1".into(),
        tool: None,
        reason: "C’est \"voulu\"".into(),
    };
    Amendment::Waiver(waiver.clone()).write_to(&file).unwrap();
    let waivers = Settings::load(None, folder.path()).unwrap().rules.waivers;
    assert_eq!(waivers.last(), Some(&waiver));
    (fs::read_to_string(file).unwrap(), waivers)
}

#[test]
fn what_the_file_held_stays_as_it_was_written() {
    for before in [
        "",
        "# Only a comment\n",
        "# Ours\nlang = 'fr'  # aligned\n\n[keys] # none yet\n# the end\n",
        "lang = 'fr'\r\n# Windows\r\n",
        "[rules.ceiling]\nglobal = 1_000 # agreed\n",
        "# Old\n[[rules.waivers]]\nrule = 'C-2'\nreason = 'a' # why\n",
    ] {
        let (after, _) = amended(before);
        assert!(after.starts_with(before), "{after}");
    }
}

#[test]
fn every_spelling_of_the_table_takes_the_entry() {
    for (before, count) in [
        ("rules.ceiling.global = 5\nlang = 'fr'", 1),
        ("rules = { ceiling = { global = 5 } }", 1),
        ("[rules]\nwaivers = [{ rule = 'C-2', reason = 'a' }]", 2),
        ("\u{feff}[rules]\nwaivers = []", 1),
    ] {
        assert_eq!(amended(before).1.len(), count, "{before}");
    }
}
