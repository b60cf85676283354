//! Whether a pack that has been opened becomes the current version of its entry in "Your levels".

use super::card::{Card, digest};
use super::pack::Pack;
use super::versions;

/// A pack is stored only if one of its first so many maps can be played.
const MAPS_TRIED: usize = 3;

pub enum Verdict {
    /// Store this zip with the pack's card.
    Store(Vec<u8>),
    /// There is nothing to do or to say: it is a known earlier version, or plainly cannot be played.
    Leave,
    /// With a sentence for the player.
    Refuse(String),
}

/// Completes the pack's card. A version that is stored already becomes the current one only if it `is_latest`.
pub fn judge(pack: &mut Pack, cards: &[Card], is_latest: bool) -> Verdict {
    if !(0..pack.maps.len().min(MAPS_TRIED)).any(|mission| pack.load(mission).is_playable()) {
        return Verdict::Leave;
    }
    let zip = match zip_and_digest(pack) {
        Ok(zip) => zip,
        Err(why) => {
            return Verdict::Refuse(format!("{} cannot be kept under Your levels: {why}", pack.card.name));
        }
    };
    let current = versions::of_entry(cards, &pack.card.entry).first().copied();
    if let Some(stored) = versions::stored(cards, &pack.card) {
        pack.card.take_keys_from(&[stored]);
        (pack.card.id, pack.card.added) = (stored.id.clone(), stored.added);
        if !is_latest && current.is_some_and(|current| current.id != stored.id && !current.is_removed) {
            return Verdict::Leave;
        }
    } else if let Some(broken) = current.and_then(|current| newly_broken(pack, current)) {
        return Verdict::Refuse(format!(
            "{broken} cannot be played, so Your levels keeps the copy from before."
        ));
    } else {
        pack.card.added = 0;
        pack.card.choose_id();
    }
    Verdict::Store(zip)
}

/// Returns the pack's zip, and puts that zip's digest on its card.
fn zip_and_digest(pack: &mut Pack) -> Result<Vec<u8>, String> {
    let zip = match pack.zip.take() {
        Some(zip) => zip,
        None => pack.to_zip(|_| {})?,
    };
    pack.card.digest = digest(&zip).map_err(|cause| format!("{cause}."))?;
    Ok(zip)
}

/// The file of a mission that `current` has too, and that the change has left unplayable.
fn newly_broken<'a>(pack: &'a Pack, current: &Card) -> Option<&'a str> {
    let missions = &pack.card.missions;
    let before = |at: usize| current.missions.iter().find(|old| old.key == missions[at].key);
    let is_edited = |at: usize| before(at).is_none_or(|old| old.content != missions[at].content);
    // If no map has changed, a file that any of them may use has.
    let only_edited = (0..missions.len()).any(is_edited);
    let mut suspects =
        (0..missions.len()).filter(|at| before(*at).is_some() && (is_edited(*at) || !only_edited));
    suspects.find(|at| !pack.load(*at).is_playable()).map(|at| &*missions[at].file)
}
