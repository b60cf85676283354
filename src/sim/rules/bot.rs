//! The numbers by which the bot plays. No replay depends on them, since a replay holds the bot's inputs.

table! {
    /// How the bot banks its shots.
    Marksmanship {
        /// Reaction times between its looks for a shot from where it is.
        look_every: f32 = 1.2,
        /// The share of its usual error that it makes then, as it has the aim line to go by.
        error: f32 = 0.3,
        /// Radians off the shot within which it fires.
        laid: f32 = 0.01,
        /// Radians by which a shell must come past the edge of armour.
        armour_margin: f32 = 0.1,
        /// Tiles within which it thinks of a shot.
        reach: f32 = 11.0,
        /// Tiles a second above which a tank will not be there by the time that it has found a vantage.
        settled_speed: f32 = 0.4,
        /// Angles tried round the target.
        rays: u32 = 96,
        /// Tiles between the places tried along each.
        step: f32 = 0.6,
        /// Places to which it works out the way.
        tries: usize = 5,
        /// Tiles that it will drive to a vantage.
        drive: f32 = 14.0,
        /// The same for an enemy that it need not destroy.
        short_drive: f32 = 6.0,
        /// The same where nothing else will do.
        long_drive: f32 = 45.0,
        /// Tiles of driving that a tile less of flight is worth.
        flight_cost: f32 = 0.5,
        /// Seconds that it gives a vantage, once it is there.
        patience: f32 = 5.0,
        /// Seconds between its searches for one.
        search_every: f32 = 1.5,
        /// Vantages that may fail before it goes straight at the target.
        most_failures: usize = 3,
    }

    BotPlay {
        /// Tiles of detour that it will make rather than shoot through a crate.
        detour: f32 = 6.0,
        /// The factor on its target's distance.
        loyalty: f32 = 0.8,
        /// Seconds between its sidesteps.
        sidestep_time: f32 = 0.9,
        /// Seconds between the places that it explores.
        explore_time: f32 = 5.0,
        /// Tiles beyond its standoff within which it stops to fight.
        fight_slack: f32 = 2.0,
        /// The same when it has somewhere to be.
        hurried_fight_slack: f32 = 1.0,
        /// Tiles from a base or an ally within which an enemy is a threat to it.
        perimeter: f32 = 11.0,
        /// Tiles from a base that it keeps within.
        guard_distance: f32 = 4.0,
        /// Tiles from a base at which it stands.
        guard_post: f32 = 3.5,
        /// Tiles from a base beyond which it calls a mate in.
        mate_leash: f32 = 6.0,
        /// Tiles from the most urgent raider within which another is worth stopping for.
        raid_spread: f32 = 3.0,
        /// Tiles of its own drive that a tile between a raider and the base is worth.
        base_urgency: f32 = 2.0,
        /// Tiles that it goes for a pickup.
        pickup_reach: f32 = 5.5,
        /// The same in a fight.
        fighting_pickup_reach: f32 = 2.5,
        /// Seconds that it spends on one pickup before it gives that one up.
        pickup_patience: f32 = 9.0,
        /// Hit points at which it goes as far as it can see for a repair.
        low_hp: u32 = 2,
        /// Tiles nearer that another enemy must be for it to leave the one that it is after.
        resolve: f32 = 6.0,
        /// Seconds without a hit or headway before it tries something else.
        patience: f32 = 15.0,
        /// Tiles.
        headway: f32 = 4.0,
        /// Seconds for which it then goes straight on.
        impatience: f32 = 6.0,
        /// Tiles within which it lays a mine for a tank that is coming after it.
        mine_within: f32 = 4.5,
        /// Tiles that its friends must be from that mine.
        mine_clearance: f32 = 3.5,
        /// The share of an enemy's sweep that it keeps out of.
        sweep_share: f32 = 0.6,
        /// Seconds that it spends on a switch, a trigger or the like before it tries another.
        chore_patience: f32 = 40.0,
        /// Tiles that it keeps ahead of an ally.
        escort_lead: f32 = 3.0,
        /// Radians off an urgent shot within which it fires.
        laid: f32 = 0.01,
    }
}
