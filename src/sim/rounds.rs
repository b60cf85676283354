//! Versus: every seat for itself, in rounds, on a field that is set up afresh for each.

use super::damage::Fray;
use super::lob::{Lob, Payload};
use super::math::run_down;
use super::snapshot::{Field, Snapshot};
use super::squad::Squad;
use super::terrain::Material;
use super::{Command, Event, Input, Rules, Sim, Spotted, TankId, Team};
use crate::level::Level;
use glam::Vec2;
use hecs::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Tanks can only aim.
    Ready,
    Fighting,
    /// With the seat that is left, unless none is.
    Over {
        winner: Option<usize>,
    },
}

#[derive(Debug)]
pub struct Contest {
    /// Rounds won, by seat.
    pub scores: Vec<u32>,
    /// From 0.
    pub round: u32,
    pub phase: Phase,
    /// The round has gone on so long that bombs fall on everyone, and nothing conceals.
    pub barrage: bool,
    /// Seconds until the next phase or, in a fight, the next bombs.
    wait: f32,
    /// Seconds from one fall of bombs to the next.
    interval: f32,
    /// Falls of bombs so far.
    falls: usize,
    /// Seconds for which the last tank has been alone.
    alone_for: f32,
    pub(super) ticks_before: u32,
    arena: Level,
}

impl Contest {
    pub(super) fn new(level: &Level, seats: u8, rules: &Rules) -> Self {
        let arena = Level { scenery: Default::default(), ..level.clone() };
        let (wait, interval, scores) =
            (rules.versus.ready_time, rules.versus.barrage_interval, vec![0; seats.into()]);
        Self {
            scores,
            round: 0,
            phase: Phase::Ready,
            barrage: false,
            wait,
            interval,
            falls: 0,
            alone_for: 0.0,
            ticks_before: 0,
            arena,
        }
    }

    /// What is left of the inputs in this phase.
    pub(super) fn allow(&self, inputs: &[Input]) -> Vec<Input> {
        let aim_only = |input: &Input| Input {
            command: Command { aim: input.command.aim, ..Command::default() },
            ..*input
        };
        inputs.iter().map(|input| if self.phase == Phase::Ready { aim_only(input) } else { *input }).collect()
    }

    fn winner(&self, rules: &Rules) -> Option<usize> {
        self.scores.iter().position(|score| *score >= rules.versus.rounds_to_win)
    }
}

/// The seats change places with each `turn`, so that no place favours one.
pub fn take_places(world: &mut World, snapshot: &Snapshot, tanks: &mut [TankId], turn: u64) {
    tanks.rotate_left(turn as usize % tanks.len().max(1));
    for tank in tanks.iter().filter_map(|id| snapshot.tank(*id)) {
        world.insert_one(tank.entity, Spotted::known()).expect("it was just spawned");
    }
}

/// Ends a stand-off: bombs fall where each tank stands, ever more often.
pub fn bombard(fray: &mut Fray, contest: &mut Contest) {
    if contest.phase != Phase::Fighting || !run_down(&mut contest.wait) {
        return;
    }
    let rules = &fray.rules.versus;
    fray.events.extend((!contest.barrage).then_some(Event::Barrage));
    (contest.barrage, contest.wait) = (true, contest.interval);
    contest.interval = rules.least_barrage_interval.max(contest.interval * rules.barrage_quickening);
    let lead = rules.barrage_leads[contest.falls % rules.barrage_leads.len()] * fray.rules.mortar.flight;
    contest.falls += 1;
    for tank in fray.snapshot.team(Team::Player) {
        let to = fray.terrain.bounds.clamp(tank.pose.position + tank.velocity * lead);
        let from = to - Vec2::Y * fray.rules.mortar.range[1];
        fray.world.spawn((Lob {
            payload: Payload::Bomb,
            team: Team::Enemy,
            from,
            to,
            age: 0.0,
            flight: fray.rules.mortar.flight,
        },));
    }
}

/// A tank that keeps still and quiet in a bush or in the dark is known to nobody, its driver's
/// screen included, until a rival comes near.
pub fn conceal(world: &mut World, field: Field, contest: &Contest) {
    let rules = &field.rules.versus;
    for tank in field.snapshot.team(Team::Player) {
        let Ok(spotted) = world.query_one_mut::<&mut Spotted>(tank.entity) else { continue };
        let at = tank.pose.position;
        let dark = !field.shows(tank, Vec2::INFINITY);
        let hidden = dark || field.terrain.nearest(at, rules.cover_depth, Material::BUSH).is_some();
        let found = field.snapshot.tanks_near(at, rules.found_within).any(|other| other.rig != tank.rig)
            || field.lighting.is_under_flare(at);
        if !hidden
            || found
            || tank.driving
            || tank.flashing
            || contest.barrage
            || contest.phase != Phase::Fighting
        {
            spotted.noise = spotted.noise.max(rules.settling_time);
        }
        let known = !run_down(&mut spotted.noise);
        spotted.seen = known && !dark;
        spotted.update(tank.pose, known);
        // A contour would give it away.
        spotted.last_known = None;
    }
}

/// Says whether the field is due to be set up again.
pub fn judge(field: Field, squad: &Squad, contest: &mut Contest, events: &mut Vec<Event>) -> bool {
    let rules = &field.rules.versus;
    match contest.phase {
        Phase::Ready if run_down(&mut contest.wait) => {
            (contest.phase, contest.wait) = (Phase::Fighting, rules.stand_off_time)
        }
        Phase::Fighting if squad.leaders(field.snapshot).count() < 2 => {
            // A shell that is still in the air may make it a draw.
            contest.alone_for += super::TICK;
            if contest.alone_for >= rules.last_word_time {
                let winner = squad.seats.iter().position(Option::is_some);
                winner.into_iter().for_each(|seat| contest.scores[seat] += 1);
                (contest.phase, contest.wait) = (Phase::Over { winner }, rules.over_time);
                events.push(Event::RoundOver { winner });
            }
        }
        Phase::Over { .. } => return contest.winner(field.rules).is_none() && run_down(&mut contest.wait),
        Phase::Ready | Phase::Fighting => {}
    }
    false
}

impl Sim {
    /// `None` unless the objective is versus.
    pub fn contest(&self) -> Option<&Contest> {
        self.contest.as_deref()
    }

    /// The seat, from 0, that has won the match.
    pub fn winner(&self) -> Option<usize> {
        self.contest()?.winner(self.rules())
    }

    pub(super) fn begin_next_round(&mut self) {
        let ticks_before = self.ticks();
        let Some(last) = self.contest.take() else { return };
        let round = last.round + 1;
        *self = Self::start_round(&last.arena, self.setup, round);
        if let Some(contest) = &mut self.contest {
            (contest.scores, contest.round, contest.ticks_before) = (last.scores, round, ticks_before);
        }
        self.events.push(Event::RoundStarted);
    }
}
