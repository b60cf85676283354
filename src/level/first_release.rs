//! A level as the first release read it, which is what its replays were recorded on.

use super::{Class, Level, Look, Thing};

impl Level {
    /// Without the classes and properties that the first release did not know. A thing of such a
    /// class is left as a prop if it has a picture, and is gone if not, so indexes can change.
    pub fn as_first_released(&self) -> Self {
        let mut level = self.clone();
        level.things.retain_mut(forget_additions);
        Self { debriefing: String::new(), seconds: 0.0, darkness: 0.0, ..level }
    }
}

/// Returns whether anything is left of the thing.
fn forget_additions(thing: &mut Thing) -> bool {
    thing.wire = None;
    if let Some(build) = thing.class.build_mut() {
        *build = Default::default();
    }
    match &mut thing.class {
        Class::Enemy { target, .. } => *target = false,
        Class::Spawner { hp, route, .. } => (*hp, *route) = (None, None),
        Class::Hint { speaker, .. } => speaker.clear(),
        Class::Ally { .. } | Class::Light { .. } | Class::Gate { .. } | Class::Switch | Class::Trigger => {
            (thing.class, thing.look) = (Class::Prop, Look::default());
            return thing.picture.is_some();
        }
        _ => {}
    }
    true
}
