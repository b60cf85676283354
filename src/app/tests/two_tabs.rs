//! Two tabs do things at random, on storage that fails and returns. Whatever either has shown as
//! kept is in the storage from then on.

use super::tab::{Browser, Tab, dash, project};
use crate::app::platform::Post;
use crate::app::save::Errand;
use crate::app::save::{Best, Kind, Record, Save};
use crate::app::screens::{LevelChoice, LevelRequest, Request};
use crate::run::Run;
use crate::share::{Card, Delivery, digest};
use crate::sim::Difficulty;
use fastrand::Rng;
use std::collections::BTreeSet;

const SEEDS: u64 = 16;
const STEPS: usize = 250;

/// All that has been shown as kept.
#[derive(Default)]
struct Ledger {
    wins: Save,
    /// Of runs under way too.
    scores: Vec<Best>,
    /// Each version's id and digest.
    levels: BTreeSet<(String, String)>,
    /// The ids of the versions that the player has asked to delete.
    deleted: BTreeSet<String>,
}

impl Ledger {
    fn note(&mut self, tab: &Tab) {
        let game = &tab.player.game;
        if game.profile.is_kept() {
            let save = &game.profile.save;
            save.missions.iter().for_each(|(mission, record)| self.wins.add_win(mission, *record));
            for best in save.runs().iter().map(Best::of).chain(save.bests.iter().copied()) {
                if best.score > 0 && !self.scores.contains(&best) {
                    self.scores.push(best);
                }
            }
        }
        let stored = game.library.cards.iter().filter(|card| !game.library.unstored.contains(&card.id));
        self.levels.extend(stored.map(|card| (card.id.clone(), card.digest.clone())));
    }

    fn first_missing(&self, browser: &Browser) -> Option<String> {
        let save = browser.save.save();
        let mut best = save.clone();
        self.wins.missions.iter().for_each(|(mission, record)| best.add_win(mission, *record));
        if best != save {
            return Some(format!("a win among {:?}", self.wins.missions));
        }
        // A run may have gone further since, and five better scores push one out of the table.
        let scores: Vec<_> = save.runs().iter().map(Best::of).chain(save.bests.iter().copied()).collect();
        let has_score = |shown: &&Best| {
            scores.iter().any(|now| now.seed == shown.seed && now.score >= shown.score)
                || save.bests.get(4).is_some_and(|fifth| fifth.score >= shown.score)
        };
        if let Some(score) = self.scores.iter().find(|score| !has_score(score)) {
            return Some(format!("{score:?}"));
        }
        let items = browser.items.borrow();
        let has_level =
            |id: &String| [Kind::Card, Kind::Zip].iter().all(|kind| items.contains_key(&(*kind, id.clone())));
        let mut levels = self.levels.iter().filter(|(id, _)| !self.deleted.contains(id));
        levels.find(|(id, _)| !has_level(id)).map(|(id, _)| format!("the level {id}"))
    }
}

fn play(save: &mut Save, dice: &mut Rng) {
    match (dice.u8(..8), save.run.clone()) {
        (0..2, _) => {
            let record = Record {
                ticks: dice.u32(1..999),
                co_op_ticks: dice.bool().then(|| dice.u32(1..999)),
                beat_par: dice.bool(),
                lost_no_tank: dice.bool(),
                earned_on: None,
            };
            save.add_win(&format!("dash-{}", dice.u8(..12)), record);
        }
        (2, _) => save.switch_run(),
        (3, _) | (_, None) => save.begin_run(Run::new(dice.u64(..6), Difficulty::Normal)),
        (outcome, Some(run)) => {
            let mut after = run.clone();
            (after.stage, after.score) = (run.stage + 1, run.score + dice.u32(1..500));
            if outcome == 4 {
                after.squad.damage.clear();
            }
            save.advance_run(&run, after);
        }
    }
}

fn handle_levels(tab: &mut Tab, ledger: &mut Ledger, dice: &mut Rng) {
    let title = ["My First Level", "Gate"][dice.usize(..2)];
    let variant = 40 + dice.u32(..6);
    let delivery = match (dice.u8(..10), dice.choice(&tab.player.game.library.cards)) {
        (0, _) => Delivery::Files(vec![("level.tmx".into(), dash(title, variant))]),
        (1, _) => Delivery::Confirmation,
        (2..6, _) | (_, None) => {
            let identity = [None, Some(1), Some(2)][dice.usize(..3)];
            Delivery::Files(project(identity, &[("level.tmx", title, variant)]))
        }
        (choice, Some(card @ Card { id, entry, .. })) => {
            let choice = match choice {
                6 => LevelChoice::Use(Box::new(card.clone()), Errand::Play),
                7 => LevelChoice::Remove(entry.clone()),
                8 => LevelChoice::Restore(id.clone()),
                _ => {
                    ledger.deleted.insert(id.clone());
                    LevelChoice::Delete(vec![id.clone()])
                }
            };
            return tab.player.game.requests.push(Request::Level(LevelRequest::Choice(choice)));
        }
    };
    tab.library.receive(Post::Delivery(delivery));
}

#[test]
fn nothing_that_was_shown_as_kept_is_ever_missing() {
    let mut seen = [0; 3];
    for seed in 0..SEEDS {
        let (browser, mut dice, mut ledger) = (Browser::default(), Rng::with_seed(seed), Ledger::default());
        let mut tabs = [Tab::open(&browser), Tab::open(&browser)];
        for step in 0..STEPS {
            let tab = &mut tabs[dice.usize(..2)];
            match dice.u8(..40) {
                0 => browser.save.blocked.set(true),
                1 => browser.save.broken.set(true),
                2..5 => {
                    [&browser.save.blocked, &browser.save.broken].into_iter().for_each(|flag| flag.set(false))
                }
                5 => tab.reload(),
                6..18 => play(&mut tab.player.game.profile.save, &mut dice),
                18..24 => handle_levels(tab, &mut ledger, &mut dice),
                _ => {}
            }
            // Mostly too soon for it to have seen what the other has done.
            tab.frame(if dice.u8(..5) == 0 { 4.0 } else { 0.0 });
            ledger.note(tab);
            assert_eq!(ledger.first_missing(&browser), None, "seed {seed}, step {step}");
        }

        // Once the storage is back, all that the tabs still hold is stored too.
        browser.save.blocked.set(false);
        browser.save.broken.set(false);
        for tab in [0, 1, 0, 1] {
            (0..3).for_each(|_| tabs[tab].wait_for_retry());
            assert!(tabs[tab].player.game.profile.is_kept() && tabs[tab].library.is_kept(), "seed {seed}");
            ledger.note(&tabs[tab]);
        }
        assert_eq!(ledger.first_missing(&browser), None, "seed {seed}");
        assert_eq!(tabs[0].player.game.profile.save, tabs[1].player.game.profile.save, "seed {seed}");
        for (id, shown) in ledger.levels.iter().filter(|(id, _)| !ledger.deleted.contains(id)) {
            assert_eq!(digest(&browser.items.borrow()[&(Kind::Zip, id.clone())]).unwrap(), *shown);
        }
        let counts = [ledger.wins.missions.len(), ledger.scores.len(), ledger.levels.len()];
        seen = std::array::from_fn(|kind| seen[kind] + counts[kind]);
    }
    assert!(seen.iter().all(|count| *count > 5 * SEEDS as usize), "too little happened: {seen:?}");
}
