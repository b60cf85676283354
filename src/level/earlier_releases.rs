//! A level as earlier releases read it, which is what their replays were recorded on.

use super::difficulty::wait_only_for;
use super::files::tidy;
use super::load::load_as;
use super::read::Reading;
use super::{Class, Difficulties, Files, Level, Look, Source, Thing, Tripper, Wire};
use std::borrow::Cow;
use std::io;
use std::path::Path;

impl Level {
    /// Without the classes and properties that the first release did not know. A thing of such a
    /// class is left as a prop if it has a picture, and is gone if not, so indexes can change.
    pub fn as_first_released(&self) -> Self {
        let mut level = self.as_in_rules_3();
        level.things.retain_mut(forget_additions);
        Self { debriefing: String::new(), seconds: 0.0, darkness: 0.0, ..level }
    }

    /// Without the classes and properties that came with rules 4.
    pub fn as_in_rules_3(&self) -> Self {
        let mut level = self.clone();
        wait_only_for(&mut level.things, |cause| self.things[cause].class != Class::Alarm);
        level.things.iter_mut().for_each(forget_rules_4);
        Self { shots: None, aim_line: None, feat: None, ..level }
    }

    /// Loads its files again with [`Reading::UpToRules3`]. `None` if it has not kept them.
    pub fn as_read_up_to_rules_3(&self) -> Option<Self> {
        let level = load_as(Reading::UpToRules3, &self.source.parts().first()?.path, &self.source).level?;
        Some(Self { source: self.source.clone(), ..level.as_in_rules_3() })
    }
}

impl Files for Source {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let part = self.parts().iter().find(|part| part.path == tidy(path));
        Ok(part.ok_or(io::ErrorKind::NotFound)?.bytes.as_slice().into())
    }
}

fn forget_rules_4(thing: &mut Thing) {
    thing.difficulties = Difficulties::ALL;
    if let Some(build) = thing.class.build_mut() {
        build.extras = Default::default();
    }
    match &mut thing.class {
        Class::Wall { bounce } | Class::Gate { bounce, .. } => *bounce = true,
        Class::Switch { repeat } => *repeat = false,
        Class::Trigger { by } => *by = Tripper::Squad,
        Class::Ending { .. } | Class::Alarm | Class::Surface(_) => {
            (thing.class, thing.wire) = (Class::Prop, None)
        }
        _ => {}
    }
    thing.wire.take_if(|wire| {
        wire.every = 0.0;
        **wire == Wire::default()
    });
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
        Class::Ally { .. }
        | Class::Light { .. }
        | Class::Gate { .. }
        | Class::Switch { .. }
        | Class::Trigger { .. } => {
            (thing.class, thing.look) = (Class::Prop, Look::default());
            return thing.picture.is_some();
        }
        _ => {}
    }
    true
}
