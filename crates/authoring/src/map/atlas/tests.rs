use std::collections::HashSet;
use std::fmt::Write;

use mudlark_map::minus;
use serde_json::Value;

use super::curve::{Curve, mix, on_bend};
use super::page::{Point, Position, ROOM, Rectangle};
use super::*;
use crate::fixture::{stored, world};

const WAYS: [&str; 12] = [
    "north",
    "south",
    "east",
    "west",
    "northeast",
    "southwest",
    "northwest",
    "southeast",
    "up",
    "down",
    "in",
    "out",
];

/// Rooms `r0`, `r1`... with exits as (from, condition, to, direction).
fn rooms(count: usize, exits: &[(usize, &str, usize, &str)]) -> World {
    let (mut rooms, mut travel) = (String::new(), String::new());
    for room in 0..count {
        let flag = if room == 0 { "startrm" } else { "light" };
        writeln!(rooms, "r{room}\t{flag}\n\tRoom {room}.").unwrap();
        let mut head = format!("r{room}");
        for (_, condition, to, way) in exits.iter().filter(|exit| exit.0 == room) {
            writeln!(travel, "{}\t{condition}\tr{to}\t{way}", std::mem::take(&mut head)).unwrap();
        }
    }
    world(&[("rooms", &rooms), ("travel", &travel)])
}

/// Each of these ways, and the way back.
fn both_ways(count: usize, ways: &[(usize, usize, &str)]) -> World {
    let back = |way| WAYS[WAYS.iter().position(|&it| it == way).unwrap() ^ 1];
    let exits = ways.iter().flat_map(|&(a, b, way)| [(a, "n", b, way), (b, "n", a, back(way))]);
    rooms(count, &exits.collect::<Vec<_>>())
}

/// A world whose exits obey no geometry.
fn tangle(mut seed: u64) -> World {
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    let count = 1 + below(60);
    let exits = (0..count * below(5)).map(|_| (below(count), "n", below(count), WAYS[below(12)]));
    rooms(count, &exits.collect::<Vec<_>>())
}

/// The page, the picture and the graph.
fn written(world: &World) -> [String; 3] {
    let (atlas, mut files) = (Atlas::new(world), [const { Vec::new() }; 3]);
    atlas.write_html(&mut files[0]).unwrap();
    atlas.write_svg(&mut files[1]).unwrap();
    atlas.write_dot(&mut files[2]).unwrap();
    files.map(|bytes| String::from_utf8(bytes).unwrap())
}

fn details_in(html: &str) -> Value {
    let json = html.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap()
}

fn points_on(curve: &Curve) -> Vec<Point> {
    let (mut points, mut at) = (Vec::new(), curve.start);
    let fractions = || (0..=50).map(|step| f64::from(step) / 50.0);
    for bend in curve.bends.iter().copied().chain([[curve.end; 3]]) {
        points.extend(fractions().flat_map(|it| [mix(at, bend[0], it), on_bend(bend, it)]));
        at = bend[2];
    }
    points
}

fn overlap(a: Rectangle, b: Rectangle) -> bool {
    let meet = |a: i32, a_size, b: i32, b_size| a < b + b_size && b < a + a_size;
    meet(a.corner.0, a.size.0, b.corner.0, b.size.0)
        && meet(a.corner.1, a.size.1, b.corner.1, b.size.1)
}

fn around((x, y): Point, size: Point) -> Rectangle {
    Rectangle { corner: (x - size.0 / 2, y - size.1 / 2), size }
}

/// No room, sign or layer lies on another, and no line runs behind a room.
#[track_caller]
fn check_nothing_overlaps(world: &World) {
    let atlas = Atlas::new(world);
    let (page, lines) = (&atlas.page, lines::plan_lines(&atlas).lines);
    let signs =
        lines.iter().filter(|it| it.sign.is_some()).map(|it| around(it.curve.end, (18, 10)));
    let boxes: Vec<_> =
        page.positions.iter().map(|it| around(it.centre, ROOM)).chain(signs).collect();
    let layers: Vec<_> = page.layers.iter().map(|it| it.area).collect();
    for areas in [&layers, &boxes] {
        for (index, &area) in areas.iter().enumerate() {
            assert!(areas[..index].iter().all(|&other| !overlap(area, other)), "{area:?}");
        }
    }
    for line in &lines {
        let (from, points) = (page.positions[line.edge.from].cell, points_on(&line.curve));
        let reach = line.edge.to.map_or(from, |to| minus(page.positions[to].cell, from));
        let reach = if line.sign.is_some() { 1 } else { reach.0.abs().max(reach.1.abs()) + 1 };
        let is_near = |it: &&Position| {
            it.cell.0.abs_diff(from.0).max(it.cell.1.abs_diff(from.1)) <= reach as u32
        };
        for position in page.positions.iter().filter(is_near) {
            let inside = around(position.centre, (ROOM.0 - 6, ROOM.1 - 6));
            assert!(layers.iter().any(|&layer| overlap(inside, layer)));
            let is_crossed = points.iter().any(|&it| overlap(inside, around(it, (0, 0))));
            assert!(!is_crossed, "{:?}", line.edge);
        }
    }
}

/// How many lead to a room that lies on the page within a right angle of a direction that they
/// name, and how many there are. Layers count where they are drawn.
fn compass_exits_between_regions(atlas: &Atlas) -> (usize, usize) {
    let mut counts = (0, 0);
    for edge in atlas.edges.iter().filter(|edge| edge.has_compass(atlas.world)) {
        let [from, to] =
            [edge.from, edge.to.unwrap_or(edge.from)].map(|it| atlas.page.positions[it]);
        let (x, y) = minus(to.cell, from.cell);
        let mut steps = edge.bearings(atlas.world).filter_map(|bearing| bearing.step());
        if from.region != to.region {
            let is_right = steps.any(|step| step.0 * x + step.1 * y > 0);
            counts = (counts.0 + usize::from(is_right), counts.1 + 1);
        }
    }
    counts
}

#[test]
fn rooms_lie_where_the_compass_says() {
    let world = both_ways(4, &[(0, 1, "east"), (1, 2, "south"), (0, 3, "southwest")]);
    let cells: Vec<_> = Atlas::new(&world).page.positions.iter().map(|it| it.cell).collect();
    let cells: Vec<_> = cells.iter().map(|&cell| minus(cell, cells[0])).collect();
    assert_eq!(cells, [(0, 0), (1, 0), (1, 1), (-1, 1)]);
}

#[test]
fn a_stair_leads_to_another_level_or_for_one_room_up_the_page() {
    let rows = [0, 1, 2, 3, 5, 6, 7].map(|room| (room, room + 1, "east"));
    let world = both_ways(10, &[&rows[..], &[(0, 5, "down"), (2, 9, "up")]].concat());
    let positions = Atlas::new(&world).page.positions;
    assert_eq!([0, 5, 9].map(|room| positions[room].level), [0, -1, 0]);
    assert_eq!(positions[9].cell, (positions[2].cell.0, positions[2].cell.1 - 1));
}

#[test]
fn a_large_world_is_split_into_regions_of_a_readable_size() {
    let east = (0..400).filter(|room| room % 20 != 19).map(|room| (room, room + 1, "east"));
    let south = (0..380).map(|room| (room, room + 20, "south"));
    let world = both_ways(400, &east.chain(south).collect::<Vec<_>>());
    let atlas = Atlas::new(&world);
    let (page, (right, all)) = (&atlas.page, compass_exits_between_regions(&atlas));
    assert!(all > 40 && right == all, "{right} of {all}");
    for region in 0..atlas.region_names.len() {
        let size = page.positions.iter().filter(|position| position.region == region).count();
        assert!((5..=150).contains(&size), "{size}");
    }
    check_nothing_overlaps(&world);
}

#[test]
fn nothing_overlaps_however_tangled_the_world() {
    (0..60).for_each(|seed| check_nothing_overlaps(&tangle(seed)));
    let spokes: Vec<_> = (1..200).map(|room| (0, room, WAYS[room % 12])).collect();
    check_nothing_overlaps(&both_ways(200, &spokes));
}

#[test]
fn one_world_always_gives_the_same_bytes() {
    (0..10).for_each(|seed| assert!(written(&tangle(seed)) == written(&tangle(seed)), "{seed}"));
}

#[test]
fn one_way_conditional_and_deadly_exits_are_told_apart() {
    let rooms = "yard\tstartrm\nlane\nwell\nshed\npit\tdeath\n";
    let travel = "yard\tn\tlane\tnorth\n\tn\twell\teast\n\te\tshed\twest\n\tn\tpit\tsouth\n\
        lane\tn\tyard\tsouth\nshed\tn\tyard\teast\n";
    let [_, svg, dot] = written(&world(&[("rooms", rooms), ("travel", travel)]));
    for (room, class) in (1..).zip(["", " one-way", " if", " one-way deadly"]) {
        assert!(svg.contains(&format!(r#"class="road{class}" data-ends="0 {room}""#)), "{class}");
    }
    for edge in [
        r#""yard" -> "lane" [tooltip="north; back: south", dir=none];"#,
        r#""yard" -> "well" [tooltip="east"];"#,
        r#""yard" -> "shed" [tooltip="west; back: east", dir=none, style=dashed];"#,
        r#""yard" -> "pit" [tooltip="south", color=red3];"#,
    ] {
        assert!(dot.contains(edge), "{edge} in {dot}");
    }
}

#[test]
fn the_page_knows_each_rooms_details_and_each_objects_rules() {
    let words = "class\tchime\nobject\tbell\tchime\t10\t0\n\
        action\tring\tchime\tnone\tnull\tnull\t1\t0\n\tmend\tnone\tnone\tset\tbell\t0\t0\n";
    let [html, ..] = written(&world(&[
        ("rooms", "yard\tstartrm\n\tYard.\n\tCobbles.\n"),
        ("vocabulary", words),
        ("objects", "bell\tyard\t0\t0\t0\n"),
        ("travel", "yard\tbell\t1\tnorth\n"),
        ("text", "1\tDong.\n"),
    ]));
    let details = details_in(&html);
    let entry = |list: &str, at: &Value| &details[list][at.as_u64().unwrap() as usize];
    let (room, bell) = (&details["rooms"][0], &details["objects"][0]);
    assert_eq!(entry("texts", &room["text"]), "Cobbles.");
    assert_eq!(room["source"], "WORLD.TXT:54");
    assert_eq!(entry("texts", &room["exits"][0]["text"]), "Dong.");
    assert_eq!(bell["start"]["room"], 0);
    let kind = entry("kinds", &bell["kind"]);
    let lines = |word: &Value| -> Vec<_> {
        let rules = word["rules"].as_array().unwrap();
        rules.iter().map(|it| entry("rules", it)["line"].clone()).collect()
    };
    assert_eq!(lines(kind), ["mend none none set bell 0 0", "in yard: bell 1 north"]);
    assert_eq!(lines(entry("classes", &kind["class"])), ["ring chime none null null 1 0"]);
}

#[test]
fn a_worlds_text_stays_text() {
    let with =
        |text| written(&world(&[("rooms", &format!("yard\tstartrm\n\t{text}\n\t{text}\n"))]));
    let marks = |text: &str| ['<', '\x1b'].map(|mark| text.matches(mark).count());
    let [plain_html, plain_svg, _] = with("Yard");
    for text in ["</script><b>", "<!--<script>", "]]>&lt;\x1b[1m", r#"\N "&amp;\"#] {
        let [html, svg, _] = with(text);
        assert_eq!([marks(&html), marks(&svg)], [marks(&plain_html), marks(&plain_svg)], "{text}");
        assert_eq!(details_in(&html)["texts"][0], text.replace('\x1b', "\u{fffd}"));
    }
    assert!(with(r#"\N "&amp;\"#)[2].contains(r#"label="\\N \"&amp;amp;\\\n(yard)""#));
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_can_be_read_and_its_landmarks_are_regions() {
    for (folder, name) in [("mud1", "valley"), ("mud1-1984", "mud"), ("mud1", "mud")] {
        check_nothing_overlaps(&stored(&format!("../shared/worlds/{folder}"), name));
    }
    let world = stored("../shared/worlds/mud1", "mud");
    let atlas = Atlas::new(&world);
    let (page, (right, all)) = (&atlas.page, compass_exits_between_regions(&atlas));
    println!("{right} of {all} compass exits between regions point the right way");
    assert!(all > 80 && right * 10 >= all * 9, "{right} of {all}");
    let spot = |name| -> Position { page.positions[world.room_named(name).unwrap().index()] };
    for (landmark, rooms) in [
        ("cottage", ["hall", "kitchen", "attic"]),
        ("mine", ["emine", "shaft1", "face4"]),
        ("graveyard", ["maze1", "maze5", "maze10"]),
    ] {
        let names: HashSet<_> = rooms.map(|it| &atlas.region_names[spot(it).region]).into();
        assert!(names.len() == 1 && names.iter().all(|it| it.to_lowercase().contains(landmark)));
    }
    assert!(spot("attic").level > spot("hall").level);
}
