//! The proof that the rules can all be met together.

use crate::folder::reference_path;
use crate::support::binary::{Sandbox, example};

#[test]
fn the_reference_server_fails_no_rule() {
    let (program, project) = (example("reference_server"), reference_path());
    let words = ["check", "--project", project.to_str().unwrap(), "--", program.to_str().unwrap()];
    Sandbox::new().run(words).exited(5);
}
