//! Whether the squad can get to what a mission needs, through gates too.

use crate::support::*;
use hulldown::unstable::level::Severity::{Error, Warning};
use hulldown::unstable::level::*;

/// Three rooms from west to east. Columns 3 and 6 are walls, each with a doorway in row 4. The
/// player starts in the first room.
fn rooms(objective: &str, things: &[String]) -> Loaded {
    let walls = "...1..1... ".repeat(4) + ".......... " + &"...1..1... ".repeat(5);
    let things = things.concat() + &at(900, "player", "", (0, 0), &[]);
    let tiles = squares(r#"<tile id="0" type="wall"/>"#);
    load_text(&map(
        &[properties(&[("objective", objective)]), tiles, painted(&walls), objects(&things)].concat()
    ))
}

const WEST_DOOR: (u32, u32) = (3, 4);
const EAST_DOOR: (u32, u32) = (6, 4);
const WEST: (u32, u32) = (1, 7);
const MIDDLE: (u32, u32) = (4, 7);
const EAST: (u32, u32) = (8, 7);

fn gate(id: u32, door: (u32, u32), when: &str) -> String {
    at(id, "gate", "", door, &[("when", when)])
}

fn exit() -> String {
    at(99, "exit", "", (9, 0), &[])
}

#[test]
fn what_opens_a_gate_has_to_be_on_the_near_side() {
    for class in ["switch", "trigger", "enemy", "spawner", "crate", "barrel", "pickup"] {
        let with_key =
            |place| rooms("escape", &[gate(1, WEST_DOOR, "key"), at(2, class, "key", place, &[]), exit()]);
        assert_clean(&with_key(WEST));
        let locked = with_key(MIDDLE);
        let [own, stuck] = messages(&locked).try_into().unwrap();
        assert!(
            own.contains("object 2 \"key\"") && own.contains("behind the gate at layer \"things\", object 1"),
            "{own}"
        );
        assert!(stuck.contains("player cannot reach any exit") && stuck.contains("never opens"), "{stuck}");
        assert!(locked.is_playable(), "to the first release, a gate was in nobody's way");
    }
}

#[test]
fn gates_open_one_after_another_and_through_other_things() {
    let chain = |first, second| {
        let things = [
            gate(1, WEST_DOOR, "word"),
            at(2, "hint", "word", EAST, &[("text", "Open"), ("when", "first")]),
            at(3, "switch", "first", first, &[]),
            gate(4, EAST_DOOR, "second"),
            at(5, "trigger", "second", second, &[]),
            at(6, "enemy", "", (9, 9), &[]),
        ];
        rooms("destroy", &things)
    };
    assert_clean(&chain(WEST, MIDDLE));
    assert_only(&chain(WEST, EAST), Warning, &["\"second\"", "object 4, which waits for it"]);
    assert_only(&chain(MIDDLE, WEST), Warning, &["\"first\"", "object 1 never opens"]);
}

#[test]
fn a_gate_waits_for_all_of_a_name() {
    let levers = |second| {
        let levers = [at(2, "switch", "lever", (0, 9), &[]), at(3, "switch", "lever", second, &[])].concat();
        rooms(
            "hunt",
            &[gate(1, EAST_DOOR, "lever"), levers, at(4, "enemy", "", (9, 0), &[("target", "true")])],
        )
    };
    assert_clean(&levers(MIDDLE));
    assert_only(&levers(EAST), Warning, &["object 3", "waits for it"]);
}

#[test]
fn a_gate_is_a_wall_unless_it_is_open_or_will_be() {
    let through = |pairs: &[(&str, &str)]| rooms("escape", &[at(1, "gate", "", EAST_DOOR, pairs), exit()]);
    assert_only(&through(&[]), Warning, &["object 1 never opens", "Give it a \"when\""]);
    assert_clean(&through(&[("open", "true")]));
    assert_clean(&through(&[("after", "30")]));
}

#[test]
fn a_gate_laid_over_a_wall_makes_no_way_through_it() {
    let across = r#"<object type="gate" x="80" y="112" width="48" height="16"/>"#.to_owned();
    assert_only(
        &rooms("escape", &[at(1, "wall", "", EAST_DOOR, &[]), across, exit()]),
        Error,
        &["cannot be reached"],
    );
}

#[test]
fn a_switch_can_be_shot_across_water_but_a_trigger_has_to_be_entered() {
    let across = |class| {
        let moat = at(1, "water", "", EAST_DOOR, &[]);
        rooms(
            "survive",
            &[moat, at(2, class, "key", EAST, &[]), at(3, "pickup", "prize", WEST, &[("when", "key")])],
        )
    };
    assert_clean(&across("switch"));
    assert_only(&across("trigger"), Warning, &["trigger is walled in", "\"prize\" waits for it"]);
}

#[test]
fn a_switch_on_a_wall_can_be_shot() {
    assert_clean(&rooms("escape", &[gate(1, WEST_DOOR, "2"), at(2, "switch", "", (3, 1), &[]), exit()]));
}

#[test]
fn whoever_is_walled_in_is_named() {
    let sealed = |objective, class, door, plug| {
        rooms(objective, &[at(1, plug, "", door, &[]), at(2, class, "", EAST, &[])])
    };
    for class in ["enemy", "spawner"] {
        assert_only(&sealed("destroy", class, EAST_DOOR, "wall"), Warning, &["object 2", class, "walled in"]);
        assert_only(
            &sealed("destroy", class, WEST_DOOR, "wall"),
            Warning,
            &["object 900", "player is walled in"],
        );
    }
    assert_clean(&sealed("destroy", "enemy", EAST_DOOR, "water"));
    assert_clean(&sealed("destroy", "enemy", EAST_DOOR, "crate"));
    assert_clean(&sealed("survive", "enemy", EAST_DOOR, "wall"));
}

#[test]
fn a_thin_fence_walls_in_too() {
    let pen = r#"<object type="wall" x="65" y="65"><polyline points="0,0 41,3 38,40 1,37 0,0"/></object>"#;
    assert_only(&yard(&[pen.into(), at(1, "enemy", "", (5, 5), &[])]), Warning, &["object 1", "walled in"]);
}

#[test]
fn an_escort_needs_allies_who_can_get_to_an_exit() {
    let ally = |size| at(1, "ally", "", WEST, &[("size", size)]);
    assert_clean(&rooms("escort", &[ally("1.2"), exit()]));
    assert_only(&rooms("escort", &[exit()]), Error, &["no ally"]);
    assert_only(&rooms("escort", &[ally("1")]), Error, &["no exit"]);
    assert_only(&rooms("escort", &[ally("1.5"), exit()]), Warning, &["object 1", "too large"]);
    let blocked = |plug| rooms("escort", &[ally("1"), at(2, plug, "", EAST_DOOR, &[]), exit()]);
    assert_only(&blocked("water"), Error, &["exit cannot be reached by any ally"]);
    assert_only(&blocked("gate"), Warning, &["ally cannot reach any exit", "object 2 never opens"]);
}

#[test]
fn a_hunt_needs_a_target() {
    let hunt = |target| rooms("hunt", &[at(1, "enemy", "", EAST, &[("target", target)])]);
    assert_clean(&hunt("true"));
    assert_only(&hunt("false"), Error, &["\"hunt\"", "\"target\""]);
}

#[test]
fn versus_needs_rivals_who_can_get_at_each_other() {
    let parted_by =
        |plug| rooms("versus", &[at(1, plug, "", EAST_DOOR, &[]), at(2, "player", "", EAST, &[])]);
    assert_clean(&parted_by("water"));
    assert_only(&parted_by("wall"), Warning, &["object 2", "walled in", "object 900"]);
    assert_only(&parted_by("gate"), Warning, &["cannot reach its rivals", "never opens"]);
    assert_only(&rooms("versus", &[]), Warning, &["one player"]);
}

#[test]
fn a_circle_is_reported_once() {
    let link =
        |id: u32, when: u32| at(id, "hint", "", WEST, &[("text", "After you"), ("when", &when.to_string())]);
    assert_only(&yard(&[link(1, 1)]), Warning, &["object 1", "circle", "itself"]);
    assert_only(
        &yard(&[link(1, 2), link(2, 3), link(3, 4), link(4, 2)]),
        Warning,
        &["circle", "object 2:", "object 3"],
    );
    let mut long: Vec<_> = (1000..21_000).map(|id| link(id, id + 1)).collect();
    long.push(link(21_000, 902));
    assert_clean(&yard(&long));
    *long.last_mut().unwrap() = link(21_000, 1000);
    assert_only(&yard(&long), Warning, &["circle"]);
    let guards = at(1, "enemy", "guard", WEST, &[]) + &at(2, "enemy", "guard", EAST, &[("when", "guard")]);
    assert_only(&yard(&[guards]), Warning, &["object 2", "itself"]);
}

#[test]
fn an_ally_or_a_gate_in_the_wrong_place_is_only_a_warning() {
    for (tank, solid) in [("ally", "wall"), ("enemy", "gate")] {
        let loaded = rooms("survive", &[at(1, tank, "", WEST, &[]), at(2, solid, "", WEST, &[])]);
        assert_only(&loaded, Warning, &["object 1", "inside something solid"]);
    }
}
