//! Finds class defaults that were changed in the Tiled project. Tiled shows them on every object
//! of the class but never saves them into the map, so the game cannot follow them.

use crate::level::classes::{ClassSpec, MAP_CLASS, MAP_PROPERTIES, Property};
use crate::level::files::{Sources, beside, has_extension, tidy};
use crate::level::problem::{Place, Problems, quoted};
use crate::level::read::Element;
use crate::order::Order;
use std::path::{Path, PathBuf};

/// How many folders above its maps a project is looked for.
const MOST_FOLDERS_UP: usize = 3;

pub fn project(map: &Path, sources: &mut Sources, problems: &mut Problems) {
    for path in projects_of(map, sources) {
        let Some(project) = open(&path, sources, problems) else {
            continue;
        };
        check_classes(&path, &project, problems);
        // Tiled 1.8 keeps the classes of objects in a file of their own.
        let types = project.get("objectTypesFile").filter(|file| !file.is_empty());
        if let Some(path) = types.map(|file| beside(&path, file))
            && let Some(types) = open(&path, sources, problems)
        {
            check_classes(&path, &types, problems);
        }
    }
}

/// Those in the nearest folder that has any.
fn projects_of(map: &Path, sources: &Sources) -> Vec<PathBuf> {
    let up = |folder: &PathBuf| Some(tidy(&folder.join("..")));
    let folders = std::iter::successors(Some(beside(map, "")), up).take(1 + MOST_FOLDERS_UP);
    let in_folder = |folder: PathBuf| {
        let mut files = sources.files.list(&folder);
        files.retain(|file| has_extension(file, "tiled-project"));
        files.order_by(Ord::cmp);
        files
    };
    folders.map(in_folder).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The map can be played without its project, so a broken one is only a warning.
fn open(path: &Path, sources: &mut Sources, problems: &mut Problems) -> Option<Element> {
    let bytes = sources.read(path, "project file");
    let bytes = bytes.map_err(|message| problems.warn(Place::file(path), message)).ok()?;
    Element::parse(&bytes).map_err(|fault| problems.warn(Place::line(path, fault.line), fault.message)).ok()
}

fn check_classes(path: &Path, root: &Element, problems: &mut Problems) {
    for class in root.children_named("propertyTypes").chain(root.children_named("objecttype")) {
        let name = class.get("name").unwrap_or_default();
        let known = match ClassSpec::named(name) {
            Some(spec) => spec.members(),
            None if name.trim().eq_ignore_ascii_case(MAP_CLASS) => MAP_PROPERTIES.to_vec(),
            None => continue,
        };
        for member in &class.children {
            if let Some(message) = changed_default(member, &known) {
                let place = Place::line(path, member.line).within(format!("class {}", quoted(name)));
                problems.warn(place, message);
            }
        }
    }
}

fn changed_default(member: &Element, known: &[Property]) -> Option<String> {
    let name = member.get("name")?.trim();
    let property = known.iter().find(|property| property.name.eq_ignore_ascii_case(name))?;
    let default = member.get("value").or(member.get("default"))?;
    let is_same =
        property.parse(default).is_ok_and(|value| value.is_none() || value == property.default_value());
    (!is_same).then(|| {
        format!(
            "the default of \"{}\" was changed to {} in the Tiled project, but Tiled does not save class defaults into the map, so the game ignores it. Set the property on the objects, their tile or their template instead.",
            property.name,
            quoted(default)
        )
    })
}
