//! What is being played, and what follows from it: who drives, retries, records and what comes next.

use super::next::Next;
use super::party::Party;
use super::playlist::{ListKind, Playlist};
use super::save::{Record, Save};
use crate::level::{Level, Objective};
use crate::run::Run;
use crate::sim::Difficulty;
use std::rc::Rc;

/// The first five are each a list, and an index in it.
#[derive(Clone)]
pub enum Mode {
    Campaign(Rc<Playlist>, usize),
    Pack(Rc<Playlist>, usize),
    Arena(Rc<Playlist>, usize),
    Trial(Rc<Playlist>, usize),
    /// The replay that solves a trial. The trial itself follows it.
    Solution(Rc<Playlist>, usize),
    /// The next stage of this run.
    Run(Rc<Run>),
    /// One map, opened by itself.
    DesignersLevel,
    /// The level stands still under the editor.
    Editing,
    /// The editor's level is being tried, by its maker or by the bot. Leaving goes back to the editor.
    Trying {
        by_bot: bool,
    },
    /// An online room's level that is in none of this player's lists, with the key of its medals.
    Shared(Option<String>),
    /// A level that came inside a replay, to be raced.
    Race,
    /// With how many of its seats people had. A replay's file does not say.
    Replay(Option<usize>),
    /// The bot plays behind the menus. The number counts the levels that it has played before.
    Backdrop(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum DrivenBy {
    People,
    Recording,
    Bot,
}

/// How one mode differs from another.
pub struct Terms {
    pub driven_by: DrivenBy,
    /// The button that starts it again, unless it is tried only once.
    pub retry: Option<&'static str>,
    /// Whether a win shows its medals. They are stored only if there is a [`Mode::record_key`].
    pub shows_medals: bool,
    /// The level did not come with the game, so it can be linked to and `--record` applies.
    pub is_custom: bool,
    /// The level is loaded again whenever its designer saves it.
    pub reloads: bool,
    /// F2 may show routes, wires and every tank. That would spoil anything that counts.
    pub has_guides: bool,
    /// A copy of the level can be opened in the editor.
    pub can_remix: bool,
    /// Headings: of the pause menu, and of the results of a win.
    pub paused: &'static str,
    pub won: &'static str,
    /// The buttons that leave it: in the pause menu, and in the briefing.
    pub leave: &'static str,
    pub back: &'static str,
}

impl Mode {
    pub fn listed(list: Rc<Playlist>, index: usize) -> Self {
        match list.kind {
            ListKind::Campaign => Self::Campaign(list, index),
            ListKind::Pack { .. } => Self::Pack(list, index),
            ListKind::Trials => Self::Trial(list, index),
            ListKind::Arenas => Self::Arena(list, index),
        }
    }

    pub fn terms(&self) -> Terms {
        let usual = Terms {
            driven_by: DrivenBy::People,
            retry: Some("Retry"),
            shows_medals: true,
            is_custom: false,
            reloads: false,
            has_guides: false,
            can_remix: true,
            paused: "Paused",
            won: "Mission complete",
            leave: "Leave",
            back: "Leave",
        };
        match self {
            Self::Campaign(..) if self.is_last() => {
                Terms { won: "The campaign is won!", back: "Missions", ..usual }
            }
            Self::Campaign(..) => Terms { back: "Missions", ..usual },
            Self::Pack(list, _) => {
                let reloads = list.kind == ListKind::Pack { is_watched: true };
                let back = if list.missions.len() > 1 { "Missions" } else { usual.back };
                Terms { is_custom: true, reloads, has_guides: reloads, back, ..usual }
            }
            Self::Arena(..) => Terms { back: "Arenas", ..usual },
            Self::Trial(..) => Terms { shows_medals: false, won: "Solved", ..usual },
            Self::Solution(..) => Terms {
                driven_by: DrivenBy::Recording,
                retry: Some("Try it yourself"),
                shows_medals: false,
                paused: "Solution paused",
                ..usual
            },
            Self::Run(_) => Terms { retry: None, shows_medals: false, won: "Stage clear", ..usual },
            Self::DesignersLevel => Terms { is_custom: true, reloads: true, has_guides: true, ..usual },
            Self::Editing => Terms { is_custom: true, can_remix: false, ..usual },
            Self::Trying { by_bot } => Terms {
                driven_by: if *by_bot { DrivenBy::Bot } else { DrivenBy::People },
                shows_medals: false,
                is_custom: true,
                has_guides: true,
                can_remix: false,
                leave: "Edit",
                back: "Edit",
                ..usual
            },
            Self::Race | Self::Shared(_) => Terms { is_custom: true, ..usual },
            Self::Replay(_) => Terms {
                driven_by: DrivenBy::Recording,
                retry: Some("Watch again"),
                shows_medals: false,
                has_guides: true,
                paused: "Replay paused",
                leave: "Stop watching",
                ..usual
            },
            Self::Backdrop(_) => Terms { driven_by: DrivenBy::Bot, has_guides: true, ..usual },
        }
    }

    /// The list that it is in, and its index there.
    pub fn place(&self) -> Option<(&Rc<Playlist>, usize)> {
        match self {
            Self::Campaign(list, index)
            | Self::Pack(list, index)
            | Self::Arena(list, index)
            | Self::Trial(list, index)
            | Self::Solution(list, index) => Some((list, *index)),
            _ => None,
        }
    }

    fn is_last(&self) -> bool {
        self.place().is_some_and(|(list, index)| index + 1 == list.missions.len())
    }

    pub fn is_trial(&self) -> bool {
        matches!(self, Self::Trial(..))
    }

    pub fn run(&self) -> Option<&Run> {
        if let Self::Run(run) = self { Some(run) } else { None }
    }

    /// The key under which its medals and its ghost are stored, if they are.
    pub fn record_key(&self) -> Option<&str> {
        match self {
            Self::Shared(key) => key.as_deref(),
            _ => self.place().and_then(|(list, index)| list.record_key(index)),
        }
    }

    /// What it is when it is played online, where a level cannot be reloaded or looked into.
    pub fn for_a_room(&self) -> Self {
        let is_fixed = !self.terms().has_guides && !self.is_trial();
        if is_fixed && (self.place().is_some() || self.run().is_some()) {
            self.clone()
        } else {
            Self::Shared(self.record_key().map(String::from))
        }
    }

    pub fn record(&self, save: &Save) -> Option<Record> {
        save.missions.get(self.record_key()?).copied()
    }

    /// A run keeps the difficulty that it began on, and a trial is the same for everybody.
    pub fn difficulty(&self, save: &Save) -> Difficulty {
        match self {
            Self::Run(run) => run.difficulty,
            Self::Trial(..) => Difficulty::Normal,
            _ => save.settings.difficulty,
        }
    }

    /// Who plays it. A trial is for one person, on any device.
    pub fn party(&self, chosen: &Party) -> Party {
        if matches!(self, Self::Trial(..) | Self::Editing) { Party::default() } else { chosen.clone() }
    }

    pub fn title(&self, level: &Level) -> String {
        match self.place() {
            Some((list, index)) if list.missions.len() > 1 => format!("{}. {}", index + 1, level.title),
            _ => level.title.clone(),
        }
    }

    /// How many seats people have, or had. Bots have the rest.
    pub fn people_seated(&self, party: &Party) -> Option<usize> {
        if let Self::Replay(people) = self { *people } else { Some(party.size()) }
    }

    /// The buttons of the results screen, the likeliest first.
    pub fn ways_on(&self, level: &Level, won: bool, save: &Save) -> Vec<(&'static str, Next)> {
        let (retry, leave) = (("Retry", Next::Start), ("Leave", Next::Leave));
        let next = self.place().and_then(|(list, index)| {
            let after = if self.is_trial() {
                list.trial_after(index, save)?
            } else {
                (index + 1) % list.missions.len()
            };
            Some(("Next", Next::Brief(list.clone(), after)))
        });
        match (self, next) {
            (Self::Replay(_), _) => vec![("Back", Next::Leave), ("Watch again", Next::Start)],
            (Self::Trying { .. }, _) if won => vec![("Edit", Next::Leave), ("Share", Next::Share), retry],
            (Self::Trying { .. }, _) => vec![("Edit", Next::Leave), retry],
            (_, next) if level.objective == Objective::Versus => {
                [Some(("Rematch", Next::Start)), next, Some(leave)].into_iter().flatten().collect()
            }
            (Self::Run(_), _) if won => vec![("Next", Next::ChooseReward), leave],
            (Self::Run(_), _) => vec![leave],
            (Self::Trial(..), Some((_, next))) if !won => vec![retry, ("Skip", next), leave],
            (Self::Trial(..), Some(next)) => vec![next, retry, leave],
            (Self::Campaign(..), _) if won && self.is_last() => vec![("Drive home", Next::Ending), retry],
            _ if won && self.is_last() => vec![leave, retry],
            (_, Some(next)) if won => vec![next, retry, leave],
            _ => vec![retry, leave],
        }
    }

    /// The menu that opens over the title when the player leaves.
    pub fn menu(&self) -> Option<Next> {
        match self {
            Self::Run(_) => Some(Next::Runs),
            _ => self.place().map(|(list, index)| Next::Missions(list.clone(), Some(index))),
        }
    }
}
