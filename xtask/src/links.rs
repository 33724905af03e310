//! Checks the links of the README, the changelog and the manual.

use std::fs;

use anyhow::{Result, ensure};
use temblor_testkit::{checkout, files_under};

/// What a link calls a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

/// Fails if a link leads to no file, or to no heading of it.
pub(crate) fn check() -> Result<()> {
    let mut pages = files_under(&checkout().join("docs"), "md");
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| checkout().join(name)));
    let mut broken = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page)?;
        let links = ["](", "src=\""].into_iter().flat_map(|start| text.split(start).skip(1));
        for link in links.filter_map(|rest| rest.split([')', '"']).next()) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|it| it.starts_with('#') && anchor(it) == wanted);
            let leads_somewhere = match wanted {
                "" => file.exists(),
                _ => fs::read_to_string(file).is_ok_and(has_heading),
            };
            if !leads_somewhere && !link.contains("://") {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    ensure!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
    Ok(())
}
