//! `hulldown new` on a project from the last release.

use crate::support::*;
use hulldown::unstable::document::{Invocation, PROJECT, kit, project_files};
use hulldown::unstable::level::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const TYPES: &str = "objecttypes.xml";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entry = |path: PathBuf| (path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).unwrap());
    files_below(folder).into_iter().map(entry).collect()
}

fn released_project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in contents(&project_path("tests/released/levels")) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn edit(path: PathBuf, change: impl FnOnce(String) -> String) {
    fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
}

/// Each type's name, and with it the name of each of its members or values.
fn offered(project: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for kind in project["propertyTypes"].as_array().unwrap() {
        let items = kind.get("members").unwrap_or(&kind["values"]).as_array().unwrap();
        names.push(kind["name"].to_string());
        names.extend(
            items.iter().map(|item| format!("{} {}", kind["name"], item.get("name").unwrap_or(item))),
        );
    }
    names
}

#[test]
fn it_gains_what_is_new_and_keeps_what_the_designer_made() {
    let folder = released_project();
    let own_type = json!({"id": 40, "name": "treasure", "type": "class", "members": []});
    edit(folder.path().join(PROJECT), |text| {
        let mut project: Value = serde_json::from_str(&text).unwrap();
        project["propertyTypes"].as_array_mut().unwrap().push(own_type.clone());
        project["commands"][0]["shortcut"] = json!("F9");
        format!("\u{feff}{project:#}")
    });
    edit(folder.path().join(TYPES), |text| {
        let own =
            "<!-- mine -->\n <objecttype name=\"treasure\"/>\n <objecttype name=\"gate\" color=\"#123456\"/>";
        text.replace("<objecttypes>", &format!("<objecttypes>\n {own}")).replace('\n', "\r\n")
    });
    let before = contents(folder.path());
    let printed = succeed(hulldown().arg("new").arg(folder.path())).stdout;
    assert_eq!(String::from_utf8_lossy(&printed).matches("Added the new classes").count(), 2);
    let after = contents(folder.path());

    let changed: Vec<_> = before.keys().filter(|name| after[*name] != before[*name]).collect();
    assert_eq!(changed, [PROJECT, TYPES].map(Path::new));
    assert!(kit("").iter().all(|(name, _)| after.contains_key(*name)));
    let [(_, kits_project), (_, kits_types)] = project_files(Invocation { program: "", arguments: "" });

    let project: Value = serde_json::from_slice(&after[Path::new(PROJECT)]).unwrap();
    let offers = offered(&project);
    assert!(offered(&serde_json::from_str(&kits_project).unwrap()).iter().all(|name| offers.contains(name)));
    let types = project["propertyTypes"].as_array().unwrap();
    assert!(types.contains(&own_type) && project["commands"][0]["shortcut"] == "F9");
    assert!(types.iter().all(|kind| types.iter().filter(|other| other["id"] == kind["id"]).count() == 1));

    let types = str::from_utf8(&after[Path::new(TYPES)]).unwrap();
    assert_eq!(types.matches("<property ").count(), kits_types.matches("<property ").count());
    assert!(types.contains("<!-- mine -->") && types.contains("\"treasure\"/>") && types.contains("#123456"));

    let templates = Stock::below("templates").into_iter().filter(|(path, _)| !path.ends_with(STARTER));
    let placed: String =
        templates.map(|(path, _)| format!(r#"<object template="{}"/>"#, path.display())).collect();
    fs::write(folder.path().join("all.tmx"), map(&objects(&placed))).unwrap();
    assert!(load(folder.path().join("all.tmx"), &Disk).level.is_some());
    for name in ["01-roll-out.tmx", STARTER] {
        assert_clean(&load(folder.path().join(name), &Disk));
    }

    let upgraded = contents(folder.path());
    succeed(hulldown().arg("new").arg(folder.path()));
    assert!(contents(folder.path()) == upgraded, "a second run has nothing to add");
}

#[test]
fn a_broken_project_is_named_and_left_as_it_was() {
    for name in [PROJECT, TYPES] {
        let folder = released_project();
        edit(folder.path().join(name), |text| text[..text.len() / 2].to_owned());
        let broken = fs::read(folder.path().join(name)).unwrap();
        let output = hulldown().arg("new").arg(folder.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(name));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), broken);
        assert!(folder.path().join(STARTER).exists());
    }
}
