//! Makes `docs/reference.md` from the key map and the command tables.

use std::{fmt::Write, fs};

use crate::{
    encounter::{Encounter, rule_sets},
    engine::language::{Shape, Spec},
    tui::keymap::BINDINGS,
};

fn row(spec: &Spec, keys: &str) -> String {
    let options = spec.params.iter().filter(|param| param.shape != Shape::Required);
    let options: String = options.map(|param| format!("<br>`{}`: {}", param.name, param.doc)).collect();
    format!("| `{}` | {keys} | {}{options} |\n", spec.usage().replace('|', "\\|"), spec.doc)
}

fn page() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Reference\n\nThis page is generated from the program's own tables.\n\n## Keys in every game\n\n",
    );
    page += "| Key | Does |\n|---|---|\n";
    for binding in BINDINGS {
        writeln!(page, "| `{}` | {} |", binding.keys.join("`, `"), binding.doc)?;
    }
    let tables: Vec<_> = rule_sets()
        .into_iter()
        .map(|rules| {
            let encounter = Encounter::start(&format!("new {}", rules.word), 0).unwrap();
            let shortcuts = encounter.view().shortcuts(None);
            let rows = encounter.view().specs().into_iter().map(|spec| {
                let mut keys: Vec<_> =
                    shortcuts.iter().filter(|key| key.spec == spec).map(|key| format!("`{}`", key.key)).collect();
                keys.sort();
                keys.dedup();
                row(spec, &keys.join(" "))
            });
            (rules, rows.collect::<Vec<_>>())
        })
        .collect();

    let head = "| Command | Key | Does |\n|---|---|---|\n";
    let is_shared = |row: &&String| tables.iter().all(|(_, rows)| rows.contains(row));
    write!(page, "\n## Commands in every game\n\n{head}| `new RULES [TITLE…]` | | Starts a fight, in a script |\n")?;
    page.extend(tables[0].1.iter().filter(is_shared).cloned());
    for (index, (rules, rows)) in tables.iter().enumerate() {
        write!(page, "\n## {}\n\n", rules.title)?;
        match tables[..index].iter().find(|(_, earlier)| earlier == rows) {
            Some((same, _)) => writeln!(page, "The same as {}.", same.title)?,
            None => {
                page.extend([head.to_owned()].into_iter().chain(rows.iter().filter(|row| !is_shared(row)).cloned()))
            }
        }
    }
    Ok(page)
}

#[test]
fn the_reference_page_is_current() {
    let page = page().unwrap();
    if std::env::var_os("BLESS").is_some() {
        fs::write("docs/reference.md", &page).unwrap();
    }
    assert!(fs::read_to_string("docs/reference.md").unwrap() == page, "it is stale: run `BLESS=1 cargo test`");
}
