//! What the package file and the manifest must say.

use chrono::NaiveDate;

use crate::judge::rules::evidence::{ExpectedFile, JsonFile, ManifestField, Project};
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::{has_french_description, is_filled};

const OLDEST_FLOOR: &str = "2025-06-18";
const SERVER_FIELDS: [&str; 5] = [
    "name",
    "version",
    "transport",
    "capabilities",
    "minProtocolVersion",
];
const EXTENSION_FIELDS: [&str; 8] = [
    "identifier",
    "name",
    "version",
    "type",
    "description",
    "compatibility",
    "lifecycle",
    "graceful_degradation",
];

pub fn of_package(_: &Evidence, project: &Project) -> Outcome {
    let package = match &project.package {
        ExpectedFile::Missing => {
            let finding = Finding::new(msg!("project-no-package"));
            return project.lacks(finding.fix(msg!("rule-c-18-fix-package")));
        }
        ExpectedFile::Broken(broken) => return broken.finding().into(),
        ExpectedFile::Read(package) => package,
    };
    let fields = [
        ("name", &package.name),
        ("version", &package.version),
        ("description", &package.description),
        ("keywords", &package.keywords),
        ("license", &package.license),
    ];
    let missing = fields
        .into_iter()
        .filter(|(_, field)| **field == ManifestField::Missing);
    let missing = missing.map(|(name, _)| name).collect();
    Outcome::checked(lacking(package.ecosystem.package_file(), missing))
}

pub fn of_manifest(_: &Evidence, project: &Project) -> Outcome {
    if let ExpectedFile::Broken(broken) = project.manifest() {
        return broken.finding().into();
    }
    project.judge_manifest(|manifest| {
        let is_extension = project.is_extension();
        let fields: &[&str] = if is_extension {
            &EXTENSION_FIELDS
        } else {
            &SERVER_FIELDS
        };
        let missing = fields
            .iter()
            .copied()
            .filter(|it| !is_filled(manifest.value.get(it)));
        let lacks_french = is_extension && !has_french_description(&manifest.value);
        let missing = missing.chain(lacks_french.then_some("description_fr"));
        let findings = [
            lacking(&manifest.file, missing.collect()),
            other_version(manifest, project),
            old_floor(manifest).filter(|_| !is_extension),
        ];
        Outcome::checked(findings.into_iter().flatten())
    })
}

fn lacking(file: &str, fields: Vec<&str>) -> Option<Finding> {
    let count = Some(fields.len()).filter(|count| *count > 0)?;
    let message = msg!(
        "rule-c-18-fields",
        file = file,
        count = count,
        fields = fields
    );
    Some(
        Finding::new(message)
            .in_file(file, None)
            .fix(msg!("rule-c-18-fix-fields")),
    )
}

fn other_version(manifest: &JsonFile, project: &Project) -> Option<Finding> {
    let own = written(manifest, "version")?;
    let package = project
        .package
        .read()?
        .version
        .text()
        .filter(|it| *it != own)?;
    let message = msg!(
        "rule-c-18-version",
        file = &manifest.file,
        own = own,
        package = package
    );
    Some(
        manifest
            .locate("/version")
            .finding(message)
            .fix(msg!("rule-c-18-fix-version")),
    )
}

fn old_floor(manifest: &JsonFile) -> Option<Finding> {
    let floor = written(manifest, "minProtocolVersion")?;
    let is_recent = floor.parse::<NaiveDate>().is_ok() && floor.as_str() >= OLDEST_FLOOR;
    let message = msg!("rule-c-18-floor", floor = floor, oldest = OLDEST_FLOOR);
    let finding = manifest.locate("/minProtocolVersion").finding(message);
    (!is_recent).then(|| finding.fix(msg!("rule-c-18-fix-floor", oldest = OLDEST_FLOOR)))
}

/// The member as text, even where it is of another type. `None` if it is missing or blank.
fn written(manifest: &JsonFile, key: &str) -> Option<String> {
    let member = manifest.value.get(key).filter(|it| is_filled(Some(it)))?;
    Some(
        member
            .as_str()
            .map_or_else(|| member.to_string(), str::to_owned),
    )
}
