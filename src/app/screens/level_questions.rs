//! What the game asks about a stored level, and about one that is on its way.

use super::library::{LevelChoice, LevelRequest, request};
use super::{Context, Next, OnArrival, Request, Screen};
use crate::app::ui::Ui;
use crate::share::Card;

pub struct Removal(pub Box<Card>);

impl Screen for Removal {
    fn name(&self) -> &'static str {
        "removal"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let lines = [&*self.0.name, "You can restore it from Earlier versions."];
        let removed = ui.question("Remove this?", lines, vec![("Keep it", false), ("Remove", true)]);
        if removed == Some(true) {
            request(LevelChoice::Remove(self.0.entry.clone()), context);
        }
        (removed.is_some() || ui.back).then_some(Next::Back)
    }
}

/// Asks before versions are deleted. It has what to call them, and their ids.
pub struct Deletion(pub String, pub Vec<String>);

impl Screen for Deletion {
    fn name(&self) -> &'static str {
        "deletion"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let lines = [&*self.0, "This cannot be undone. Medals stay."];
        let deleted = ui.question("Delete for good?", lines, vec![("Keep", false), ("Delete", true)]);
        if deleted == Some(true) {
            request(LevelChoice::Delete(self.1.clone()), context);
        }
        (deleted.is_some() || ui.back).then_some(Next::Back)
    }
}

/// Asks whether what has just opened is a new version of the pack with this name.
pub struct NewVersion(pub String);

impl Screen for NewVersion {
    fn name(&self) -> &'static str {
        "new-version"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let subject = format!("You already have {}.", self.0);
        let lines = [&*subject, "An update takes its place, and keeps its medals."];
        let answers = vec![("Keep apart", false), ("Update it", true)];
        let is_update = ui.question("Is this an update?", lines, answers);
        if is_update == Some(true) {
            context.requests.push(Request::Level(LevelRequest::ConfirmVersion));
        }
        (is_update.is_some() || ui.back).then_some(Next::Back)
    }
}

/// It holds the player back, so that the level does not arrive in the middle of something else.
pub struct Downloading;

impl Screen for Downloading {
    fn name(&self) -> &'static str {
        "downloading"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let progress = format!("{} KB so far", context.library.downloaded.unwrap_or(0).div_ceil(1000));
        let lines = [&*progress, "It opens as soon as it is here."];
        if ui.question("Downloading the level", lines, vec![("Cancel", ())]).is_none() && !ui.back {
            return None;
        }
        context.requests.push(Request::Level(LevelRequest::CancelDownload));
        Some(Next::Back)
    }
}
