//! Many seeds at once, to ask how hard a level is.

use super::{Arguments, Player, add_winner, in_words, outcome, play};
use crate::level::{Level, Printable};
use crate::sim::{Bot, Difficulty, Match, Outcome, TICK};
use serde_json::{Value, json};

const DEFAULT_RUNS: u32 = 100;

#[derive(Default)]
struct Tally {
    winning_ticks: Vec<u32>,
    unfinished: usize,
    banked_kills: u32,
    kills: u32,
}

impl Tally {
    fn add(&mut self, sim: &Match) {
        self.banked_kills += sim.tally().kills.banked;
        self.kills += sim.tally().kills.all();
        match sim.outcome() {
            Some(Outcome::Won) => self.winning_ticks.push(sim.ticks()),
            Some(Outcome::Lost(_)) => {}
            None => self.unfinished += 1,
        }
    }

    /// In seconds.
    fn median_win(&self) -> Option<f32> {
        let mut ticks = self.winning_ticks.clone();
        ticks.sort_unstable();
        ticks.get(ticks.len() / 2).map(|ticks| *ticks as f32 * TICK)
    }
}

fn runs(arguments: &Arguments) -> u32 {
    arguments.runs.unwrap_or(DEFAULT_RUNS)
}

/// Plays every seed, and shows each end to `report`.
fn tally(arguments: &Arguments, level: &Level, player: Player, mut report: impl FnMut(u64, &Match)) -> Tally {
    let mut tally = Tally::default();
    for seed in (0..runs(arguments)).map(|run| arguments.seed.wrapping_add(run.into())) {
        let (sim, _) = play(arguments, level, player, seed);
        tally.add(&sim);
        report(seed, &sim);
    }
    tally
}

/// A line or a JSON object for each seed, and the win rate.
pub fn list(arguments: &Arguments, level: &Level) -> String {
    let (mut lines, mut objects) = (String::new(), Vec::<Value>::new());
    let mut seat_wins = Vec::<u32>::new();
    let tally = tally(arguments, level, arguments.player(), |seed, sim| {
        lines += &format!("seed {seed}: {}\n", in_words(sim));
        let (ticks, tanks_lost) = (sim.ticks(), sim.tanks_lost());
        let mut object =
            json!({ "seed": seed, "outcome": outcome(sim), "ticks": ticks, "tanks_lost": tanks_lost });
        object["kills"] = json!(sim.tally().kills);
        object["feat"] = json!(sim.outcome() == Some(Outcome::Won) && sim.has_feat(level));
        add_winner(&mut object, sim);
        objects.push(object);
        seat_wins.resize(sim.rounds().map_or(0, |rounds| rounds.scores.len()), 0);
        if let Some(seat) = sim.winner() {
            seat_wins[seat] += 1;
        }
    });
    let won = tally.winning_ticks.len();
    if arguments.json {
        return json!({ "won": won, "runs": objects }).to_string();
    }
    if !seat_wins.is_empty() {
        lines += &format!("matches by seat: {seat_wins:?}\n");
    }
    let median = tally.median_win().map(|seconds| format!(", in a median of {seconds:.0} s"));
    format!("{lines}won {won} of {}{}", runs(arguments), median.unwrap_or_default())
}

/// A Markdown table with a row for each level.
pub fn table(arguments: &Arguments, levels: &[Level]) -> String {
    let head = "| Level                | Easy | Normal | Hard | Novice, easy | Novice, normal | Median win |   Par | Unfinished | Brawler | Banked |\n\
                |----------------------|-----:|-------:|-----:|-------------:|---------------:|-----------:|------:|-----------:|--------:|-------:|";
    levels.iter().fold(head.into(), |table, level| table + "\n" + &row(arguments, level))
}

fn row(arguments: &Arguments, level: &Level) -> String {
    let column = |bot, difficulty| tally(arguments, level, Player { bot: Some(bot), difficulty }, |_, _| {});
    let tallies = [
        column(Bot::new, Difficulty::Easy),
        column(Bot::new, Difficulty::Normal),
        column(Bot::new, Difficulty::Hard),
        column(Bot::novice, Difficulty::Easy),
        column(Bot::novice, Difficulty::Normal),
        column(Bot::brawler, Difficulty::Normal),
    ];
    let percent = |tally: &Tally| (100.0 * tally.winning_ticks.len() as f32 / runs(arguments) as f32).round();
    let [easy, normal, hard, novice_easy, novice_normal, brawler] = tallies.each_ref().map(percent);
    let seconds = |time: Option<f32>| time.map_or("-".into(), |seconds| format!("{seconds:.0} s"));
    format!(
        "| {:<20} | {easy:>3}% | {normal:>5}% | {hard:>3}% | {novice_easy:>11}% | {novice_normal:>13}% | {:>10} | {:>5} | {:>10} | {brawler:>6}% | {:>5.0}% |",
        Printable(&level.title).to_string(),
        seconds(tallies[1].median_win()),
        seconds(level.par),
        tallies[..5].iter().map(|tally| tally.unfinished).sum::<usize>(),
        100.0 * tallies[1].banked_kills as f32 / tallies[1].kills.max(1) as f32,
    )
}
