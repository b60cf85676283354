//! The library's work for a maker: opening the editor, keeping what it changes, packs and sharing.

use super::sitting::{Sitting, Word, random};
use super::{Library, Task};
use crate::app::game::Game;
use crate::app::platform::{Arrival, MapFile};
use crate::app::save::Errand;
use crate::app::screens::{Message, Share, Unsaved};
use crate::document::{self, Draft};
use crate::level::{Part, Problem};
use crate::share::{Bundle, Card, Delivery, Pack, Work, versions};
use std::rc::Rc;

/// Bytes of the largest zip that is opened just for its picture.
const LARGEST_PICTURED: usize = 4 << 20;

/// One of a pack's levels, to be changed in place.
fn draft_of(pack: &Pack, mission: usize) -> Result<(Work, Draft), Problem> {
    let ((work, parts), mut files) = (Work::open(pack, mission), Bundle::default());
    let map = parts[0].path.clone();
    parts.into_iter().try_for_each(|part| files.insert(part.path, part.bytes))?;
    Ok((work, Draft::open(&map, &files)?))
}

impl Library {
    /// Opens the editor on a level that "Your levels" does not have, or on a file.
    pub fn edit(&mut self, draft: Draft, file: Option<MapFile>, game: &mut Game) {
        if file.is_some() {
            self.add_task(Task::FindUnsaved);
        }
        self.sit_down(draft, Work::new(random()), 0, file, game);
    }

    fn sit_down(&mut self, draft: Draft, work: Work, mission: usize, file: Option<MapFile>, game: &mut Game) {
        self.finish(game);
        game.edit(draft);
        self.sitting =
            game.editor.as_mut().map(|editor| Sitting::new(editor, work, mission, file, &self.shelf));
    }

    /// Stores the editor's last changes at once.
    pub fn finish(&mut self, game: &mut Game) {
        let Some(mut sitting) = self.sitting.take() else {
            return;
        };
        let mut editors = game.closed_editor.iter_mut().chain(&mut game.editor);
        if let Some(editor) = editors.find(|editor| editor.session == sitting.session) {
            sitting.finish(editor, &mut self.shelf, game.profile.save.settings.difficulty);
        }
        tell(&mut sitting, game);
    }

    pub(super) fn keep_work(&mut self, game: &mut Game, seconds: f32) {
        let session = game.editor.as_ref().map(|editor| editor.session);
        if self.sitting.as_ref().map(|sitting| sitting.session) != session {
            self.finish(game);
        }
        game.closed_editor = None;
        // The player may come from another window that has the same level.
        if !std::mem::replace(&mut self.had_focus, game.devices.has_focus) && self.had_focus {
            self.shelf.refresh();
        }
        let mut address = String::new();
        if let Some(editor) = &mut game.editor {
            let begin = || Sitting::new(editor, Work::new(random()), 0, None, &self.shelf);
            let sitting = self.sitting.get_or_insert_with(begin);
            sitting.update(editor, &mut self.shelf, game.profile.save.settings.difficulty, seconds);
            if sitting.is_listed() {
                address = format!("{}/{}", sitting.work.card.entry, sitting.mission);
            }
            tell(sitting, game);
        } else {
            self.renew_pack();
        }
        if self.address != address {
            self.inbox().name_edited(&address);
            self.address = address;
        }
    }

    /// A pack that the player has put together follows the changes to its levels.
    fn renew_pack(&mut self) {
        let cards = self.shelf.cards();
        if let Some(pack) =
            versions::stale_pack(cards).filter(|pack| !self.renewed.contains(&pack.id)).cloned()
        {
            self.renewed.push(pack.id.clone());
            self.gather(Errand::Renew(Box::new(pack)));
        }
    }

    /// Reads the levels of the pack that the errand is about.
    pub(super) fn gather(&mut self, errand: Errand) -> Option<()> {
        let (Errand::Assemble(pack) | Errand::Renew(pack)) = &errand else {
            return None;
        };
        let members = versions::members(self.shelf.cards(), &pack.members)?.into_iter().cloned().collect();
        self.shelf.read_zips(members, errand);
        Some(())
    }

    /// Goes back to the level that the page's address names: `ENTRY/MISSION`.
    pub(super) fn resume_editing(&mut self, address: &str, game: &mut Game) {
        let (entry, mission) = address.split_once('/').unwrap_or((address, ""));
        match self.addressed(entry) {
            Ok(card) => {
                let mission = mission.parse().unwrap_or(0).min(card.missions.len() - 1);
                self.shelf.read_zips(vec![card], Errand::Edit(mission));
            }
            Err(why) => game.receive(Arrival::Trouble(why.into())),
        }
    }

    /// Looks for changes to the open file that an earlier sitting did not save.
    pub(super) fn find_unsaved(&mut self, game: &mut Game) {
        let Some((path, content)) =
            self.sitting.as_ref().and_then(|sitting| Some(sitting.file.as_ref()?.marks()))
        else {
            return;
        };
        let (listed, _) = versions::listed_and_earlier(self.shelf.cards());
        match listed.into_iter().find(|card| card.unsaved_in == path).cloned() {
            Some(card) if card.parent == content => game.open(Unsaved(Box::new(card))),
            Some(card) => {
                let text = format!(
                    "You had changes to this map that were not saved, and the file has changed since. They are under Your levels, as {}.",
                    card.name
                );
                game.open(Message::news("Both are kept", text));
                self.set_apart(card);
            }
            None => {}
        }
    }

    /// Makes unsaved changes to a file into a level like any other.
    pub(super) fn set_apart(&mut self, card: Card) {
        self.shelf.keep(Card { unsaved_in: String::new(), ..card }, None);
    }

    /// Does what the zips were read for.
    pub(super) fn run(
        &mut self,
        errand: Errand,
        zips: Result<Vec<(Card, Vec<u8>)>, String>,
        game: &mut Game,
    ) {
        let is_unasked = matches!(errand, Errand::Picture | Errand::Follow | Errand::Renew(_));
        let may_follow =
            matches!(errand, Errand::Follow) && self.sitting.as_mut().is_some_and(Sitting::end_following);
        let done = zips.and_then(|zips| match errand {
            Errand::Follow if !may_follow => Ok(()),
            errand => self.use_zips(errand, zips, game),
        });
        if let (Err(why), false) = (done, is_unasked) {
            self.give_up(why, game);
        }
    }

    fn use_zips(
        &mut self,
        errand: Errand,
        mut zips: Vec<(Card, Vec<u8>)>,
        game: &mut Game,
    ) -> Result<(), String> {
        let sentence = |problem: Problem| problem.as_sentence();
        let open = |(card, zip): &(Card, Vec<u8>)| Pack::from_stored(card, zip.clone()).map_err(sentence);
        match errand {
            Errand::Picture => {
                let small = zips.into_iter().filter(|(_, zip)| zip.len() <= LARGEST_PICTURED);
                game.library.zips.extend(small.map(|(card, zip)| (card.id, zip.into())));
            }
            Errand::Play
                if zips[0].0.is_own
                    && zips[0].0.missions.len() == 1
                    && !open(&zips[0])?.load(0).is_playable() =>
            {
                return self.use_zips(Errand::Edit(0), zips, game);
            }
            Errand::Play => {
                let (card, zip) = zips.swap_remove(0);
                self.deliver(Delivery::Kept(Box::new(card), zip), game);
            }
            Errand::Edit(mission) if zips[0].0.is_own => {
                let (work, draft) = draft_of(&open(&zips[0])?, mission).map_err(sentence)?;
                self.sit_down(draft, work, mission, None, game);
            }
            Errand::Edit(mission) => {
                let loaded = open(&zips[0])?.load(mission);
                let problems: Vec<_> = loaded.problems.iter().map(Problem::to_string).collect();
                let level =
                    loaded.is_playable().then_some(loaded.level).flatten().ok_or(problems.join("\n"))?;
                self.edit(Draft::remix(&level).map_err(sentence)?, None, game);
            }
            Errand::Follow => {
                if let (Some(sitting), Some(editor)) = (&mut self.sitting, &mut game.editor) {
                    let pack = open(&zips[0])?;
                    let mission = sitting.mission.min(pack.maps.len() - 1);
                    let (work, draft) = draft_of(&pack, mission).map_err(sentence)?;
                    editor.replace(draft);
                    *sitting = Sitting::new(editor, work, mission, None, &self.shelf);
                    editor.say("It now has the changes from your other window.".into());
                }
            }
            Errand::Recover => {
                if let (Some(sitting), Some(editor)) = (&mut self.sitting, &mut game.editor)
                    && let Some(file) = &sitting.file
                {
                    let text = &open(&zips[0])?.parts(0)[0].bytes;
                    editor.replace(file.with_text(&editor.draft, text).map_err(sentence)?);
                    sitting.recover(editor, &zips[0].0);
                }
            }
            Errand::Assemble(ref card) | Errand::Renew(ref card) => {
                let (is_asked, members) = (matches!(errand, Errand::Assemble(_)), zips.iter().map(open));
                let work = Work::of_pack(card, random());
                let (new, zip) =
                    work.pack_of(&members.collect::<Result<Vec<_>, _>>()?, self.shelf.cards())?;
                // All that the old one holds is in the entries that it was made from.
                self.shelf.keep_instead(new.clone(), zip.clone(), Some(&*card.id).filter(|_| !is_asked));
                self.renewed.retain(|id| *id != card.id);
                if is_asked {
                    game.open(Share::of_pack(Rc::new(open(&(new, zip))?)));
                }
            }
        }
        Ok(())
    }

    /// Opens the Share screen on the editor's level.
    pub(super) fn share_draft(&mut self, game: &mut Game) {
        let (Some(sitting), Some(editor)) = (&self.sitting, &game.editor) else {
            return;
        };
        let open = |(card, zip)| Pack::from_stored(&card, zip).map_err(|problem| problem.as_sentence());
        match sitting.version(editor, &self.shelf).and_then(open) {
            Ok(pack) => game.open(Share::of_level(Rc::new(pack), sitting.mission)),
            Err(why) => game.open(Message::trouble("It cannot be shared", why)),
        }
    }

    /// As a zip of a Tiled project, which the game opens as a pack.
    pub(super) fn download(&mut self, pack: &Pack, game: &mut Game) {
        let kit = document::kit_for(&pack.card.missions[0].file, "hulldown");
        let kit = kit.into_iter().map(|(path, bytes)| Part { path: path.into(), bytes }).collect();
        let kept = pack
            .zip_with(kit, &mut |_| {})
            .and_then(|zip| self.inbox().keep_download(&pack.file_stem(), "zip", &zip));
        game.open(match kept {
            Ok(place) => {
                let project = document::PROJECT;
                Message::news(
                    "Downloaded",
                    format!("{place}\nUnzip it and open {project} in Tiled. The zip also plays as it is."),
                )
            }
            Err(why) => Message::trouble("It could not be downloaded", why),
        });
    }
}

fn tell(sitting: &mut Sitting, game: &mut Game) {
    for word in std::mem::take(&mut sitting.words) {
        match word {
            Word::Toast(text) => game.ui.toast(text),
            Word::Message(message) => game.open(message),
        }
    }
}
