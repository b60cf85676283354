//! What `check` finds in maps that can be read.

use crate::support::*;
use hulldown::unstable::document::{Invocation, project_files};
use hulldown::unstable::level::Severity::{Error, Warning};
use hulldown::unstable::level::*;

fn with_squads(body: &str) -> Loaded {
    load_text(&map(&format!("{body}{SQUADS}")))
}

fn with_object(class: &str, typed: &[(&str, &str)]) -> Loaded {
    with_squads(&objects(&object(class, typed)))
}

#[test]
fn a_problem_reads_like_a_compilers() {
    assert_eq!(
        messages(&with_object("enemy", &[("kind", "snipper")])),
        [
            r#"yard.tmx:2: error: layer "things", object 1 "it": "kind" cannot be "snipper". Did you mean "sniper"?"#
        ]
    );
}

#[test]
fn a_misspelt_name_is_a_warning_with_the_nearest() {
    assert_only(&with_object("Crat", &[]), Warning, &["\"Crat\"", "Did you mean \"crate\"?"]);
    assert_only(&with_object("crate", &[("hlods", "radar")]), Warning, &["Did you mean \"holds\"?"]);
    assert_only(&with_object("exit", &[("cover", "true")]), Warning, &["no property \"cover\""]);
    assert_only(&with_object("", &[("hp", "3")]), Warning, &["\"hp\"", "without a class"]);
    assert_only(&with_squads(&properties(&[("titel", "A")])), Warning, &["Did you mean \"title\"?"]);
    assert_only(&with_object("crate", &[("hp", "1"), ("HP", "2")]), Warning, &["set twice"]);
    let on_tileset = squares(&properties(&[("crsip", "false")]));
    assert_only(&with_squads(&on_tileset), Warning, &["tileset \"sheet\"", "\"crisp\"?"]);
}

#[test]
fn a_name_that_is_no_slip_gets_the_list_and_no_guess() {
    for (loaded, known) in [
        (with_object("hall way", &[]), "player, enemy"),
        (with_object("NPC", &[]), "player, enemy"),
        (with_object("door", &[]), "player, enemy"),
        (with_object("hint", &[("text", "Go"), ("portrait", "sam.png")]), "text, speaker"),
        (with_object("crate", &[("id", "7")]), "hp, holds"),
        (with_squads(&squares(&properties(&[("author", "Sam")]))), "crisp"),
        (load_text(&map_with(r#"width="10" height="10" class="dungeon""#, SQUADS)), "mission"),
    ] {
        assert_only(&loaded, Warning, &[&format!("The game knows: {known}")]);
    }
}

#[test]
fn a_mistake_in_a_painted_tile_is_reported_once_at_the_tile() {
    let body = squares("\n<tile id=\"0\" type=\"wal\"/>") + &painted("11 11") + &painted("1");
    assert_only(&with_squads(&body), Warning, &["yard.tmx:3", "tile 0", "\"wall\"?"]);
}

#[test]
fn a_value_that_the_game_cannot_use_is_an_error() {
    for (class, name, value) in [
        ("crate", "hp", "0"),
        ("crate", "hp", "-3"),
        ("crate", "hp", "2.5"),
        ("crate", "hp", "lots"),
        ("crate", "holds", "gold"),
        ("crate", "cover", "maybe"),
        ("pickup", "kind", "sniper"),
        ("prop", "outline", "red"),
        ("prop", "outline_width", "NaN"),
        ("spawner", "every", "1,5"),
        ("spawner", "after", "-1"),
        ("spawner", "count", "99999999999"),
    ] {
        assert_only(&with_object(class, &[(name, value)]), Error, &[name, value]);
    }
    assert_only(&with_squads(&properties(&[("objective", "escpae")])), Error, &["\"escape\"?"]);
}

#[test]
fn a_tile_used_as_another_class_leaves_its_own_properties_behind() {
    let tiles = squares(&format!(r#"<tile id="0" type="crate">{}</tile>"#, properties(&[("hp", "2")])));
    assert_clean(&with_squads(&(tiles + &objects(r#"<object gid="1" type="wall" x="64" y="64"/>"#))));
}

#[test]
fn a_squad_is_one_to_four_tanks() {
    assert_only(&load_text(&map(&objects(&object("enemy", &[])))), Error, &["no player"]);
    assert_clean(&with_squads(&objects(&object("player", &[]).repeat(3))));
    assert_only(&with_squads(&objects(&object("player", &[]).repeat(4))), Error, &["5 players"]);
}

#[test]
fn an_objective_needs_its_things() {
    let mission = |objective, classes: &[&str]| {
        let things: String = classes.iter().map(|class| object(class, &[])).collect();
        let player = r#"<object type="player" x="8" y="8"/>"#;
        load_text(&map(&(properties(&[("objective", objective)]) + &objects(&(things + player)))))
    };
    assert_only(&mission("destroy", &[]), Error, &["no enemy"]);
    assert_only(&mission("defend", &["enemy"]), Error, &["no base"]);
    assert_only(&mission("defend", &["base"]), Error, &["no enemy"]);
    assert_only(&mission("escape", &[]), Error, &["no exit"]);
    assert_clean(&mission("destroy", &["spawner"]));
    assert_clean(&mission("escape", &["exit"]));
}

#[test]
fn a_tank_needs_somewhere_to_stand() {
    let on = |class| with_squads(&objects(&(object("enemy", &[]) + &object(class, &[]))));
    for solid in ["wall", "crate", "barrel", "water", "base"] {
        assert_only(&on(solid), Error, &["enemy is inside something solid", solid]);
    }
    for class in ["bush", "prop", "pickup", "exit"] {
        assert_clean(&on(class));
    }
    let outside = objects(r#"<object type="player" x="161" y="80"/>"#);
    assert_only(&with_squads(&outside), Error, &["off the map"]);
}

#[test]
fn a_route_has_to_be_a_line_in_the_game() {
    let routed = |route: &str| with_squads(&objects(&(object("enemy", &[("route", "7")]) + route)));
    assert_only(&routed(""), Error, &["route \"7\" points nowhere"]);
    assert_only(&routed(r#"<object id="7" width="9" height="9"/>"#), Error, &["not a polyline"]);
    assert_only(
        &routed(r#"<object id="7" visible="0"><polyline points="0,0 9,9"/></object>"#),
        Warning,
        &["hidden"],
    );
    assert_only(
        &routed(r#"<object id="7"><polyline points="0,0 -9,9"/></object>"#),
        Warning,
        &["leaves the map"],
    );
    assert_clean(&with_object("enemy", &[("route", "0")]));
}

#[test]
fn what_is_hidden_is_left_out_with_a_warning() {
    let tiles = squares(r#"<tile id="0" type="crate"/>"#);
    for hidden in [
        objects(r#"<object type="crate" visible="0"/>"#),
        format!(r#"<group visible="0"><group>{}</group></group>"#, objects(r#"<object gid="1"/>"#)),
        format!(r#"<group visible="0">{}</group>"#, painted("11 12")),
    ] {
        let loaded = with_squads(&(tiles.clone() + &hidden));
        assert_only(&loaded, Warning, &["crate is hidden"]);
        assert!(!loaded.things.contains_key("crate") && level(loaded).scenery.ground.is_empty());
    }
}

#[test]
fn what_tiled_shows_and_the_game_does_not_is_a_warning() {
    let layer = |attributes: &str| {
        with_squads(&format!("<objectgroup {attributes}>{}</objectgroup>", object("bush", &[])))
    };
    assert_only(&layer(r#"class="wall""#), Warning, &["a layer's class"]);
    assert_only(&layer(r#"mode="multiply""#), Warning, &["blend mode"]);
    assert_only(&layer(r#"parallaxx="2""#), Warning, &["parallax"]);

    let text =
        |attributes| format!(r#"<object id="3" width="30" height="9" {attributes}><text>Go</text></object>"#);
    assert_only(&with_squads(&objects(&text(""))), Warning, &["object 3", "text objects"]);
    assert_clean(&with_squads(&objects(&text(r#"visible="0""#))));
    let template = br#"{"type": "template", "object": {"width": 30, "height": 9, "text": {"text": "Go"}}}"#;
    let placed = map(&(objects(r#"<object template="note.tj"/>"#) + SQUADS));
    assert_only(&load_with(&placed, &[("note.tj", template)]), Warning, &["text objects"]);
}

/// An escape from the top left to the bottom right.
fn escape(obstacles: &str) -> Loaded {
    let tiles = ["wall", "crate", "barrel", "water"].iter().zip(0..);
    let tiles: String = tiles.map(|(class, id)| format!(r#"<tile id="{id}" type="{class}"/>"#)).collect();
    let ends =
        objects(r#"<object type="player" x="8" y="8"/><object name="gate" type="exit" x="152" y="152"/>"#);
    load_text(&map(
        &[properties(&[("objective", "escape")]), squares(&tiles), obstacles.to_owned(), ends].concat()
    ))
}

#[test]
fn an_exit_has_to_be_reachable() {
    for open in ["..1 ... 111", "..1 ..2 111", "..1 ..3 111"] {
        assert_clean(&escape(&painted(open)));
    }
    for closed in ["..1 ..1 111", "..4 ..4 444", "..1 .1. 1.."] {
        assert_only(&escape(&painted(closed)), Error, &["\"gate\"", "cannot be reached"]);
    }
    let fence = r#"<object type="wall" x="0" y="75"><polyline points="0,0 80,9 160,0"/></object>"#;
    assert_only(&escape(&objects(fence)), Error, &["cannot be reached"]);
}

#[test]
fn a_wall_of_many_points_is_checked() {
    let ring = |count: usize| {
        let point = |index| {
            let at = glam::Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU);
            format!("{},{} ", at.x * (60.0 + (index % 2) as f32), at.y * 60.0)
        };
        let points: String = (0..count).map(point).collect();
        escape(&objects(&format!(
            r#"<object id="4" type="wall" x="152" y="152"><polygon points="{points}"/></object>"#
        )))
    };
    assert_only(&ring(4097), Error, &["cannot be reached"]);
    assert_only(&ring(50_000), Error, &["cannot be reached"]);
}

#[test]
fn a_gap_has_to_be_as_wide_as_a_tank_wherever_it_lies() {
    let tank = 2.0 * TANK_RADIUS * 16.0;
    for left in [50.0, 50.2, 53.7, 61.45] {
        let gap = |width: f32| {
            let wall = |x: f32, width: f32| {
                format!(r#"<object type="wall" x="{x}" y="64" width="{width}" height="16"/>"#)
            };
            escape(&objects(&(wall(0.0, left) + &wall(left + width, 160.0))))
        };
        assert_clean(&gap(tank + 0.01));
        assert_only(&gap(tank - 0.8), Error, &["cannot be reached"]);
    }
}

#[test]
fn the_whole_squad_has_to_reach_one_of_the_exits() {
    let pen = painted("... 111 1.1 111");
    let penned = |class: &str| {
        escape(&(pen.clone() + &objects(&format!(r#"<object type="{class}" x="24" y="40"/>"#))))
    };
    assert_only(&penned("player"), Error, &["this player cannot reach"]);
    assert_only(&penned("exit"), Warning, &["this exit cannot be reached"]);
}

#[test]
fn a_default_changed_in_the_tiled_project_is_a_warning() {
    let [(name, project), (types_name, types)] =
        project_files(Invocation { program: "hulldown", arguments: "" });
    let check = |project: &str, types: &str| {
        let text = map(SQUADS);
        let files =
            [("maps/yard.tmx", text.as_bytes()), (name, project.as_bytes()), (types_name, types.as_bytes())];
        load("maps/yard.tmx", &bundle(&files))
    };
    assert_clean(&check(&project, &types));
    let changed = project.replacen(r#""value": "gunner""#, r#""value": "heavy""#, 1);
    assert_only(&check(&changed, &types), Warning, &[name, "class \"enemy\"", "\"kind\"", "\"heavy\""]);
    let changed = types.replacen(r#""count" type="int" default="3""#, r#""count" type="int" default="8""#, 1);
    assert_only(&check(&project, &changed), Warning, &[types_name, "\"spawner\"", "\"count\""]);
}

#[test]
fn all_problems_come_at_once_errors_first_and_repeats_counted() {
    let things = object("crat", &[]).repeat(30) + &object("enemy", &[("hp", "x"), ("kind", "y")]);
    let loaded = load_text(&map(&objects(&things)));
    let severities: Vec<_> = loaded.problems.iter().map(|problem| problem.severity).collect();
    assert_eq!(severities, [vec![Error; 3], vec![Warning; 21]].concat());
    assert!(messages(&loaded)[23].contains("10 more warnings"));
}

#[test]
fn text_from_a_level_cannot_steer_the_terminal() {
    let loaded = with_object("\u{1b}[2J&#10;\u{9b}\u{202e}", &[]);
    assert_only(&loaded, Warning, &[r"\u{1b}[2J\n\u{9b}\u{202e}"]);
}
