//! The four worlds from Essex, against the figures and quirks known from the original.

use std::path::Path;

use mudlark_muddl::{Bundle, Placement, Slot, World};

fn original(folder: &str, name: &str) -> World {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/worlds").join(folder);
    Bundle::open(&path).and_then(|it| it.load(Some(name))).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
#[ignore = "needs ../shared"]
fn each_has_its_census_and_no_warning() {
    for (folder, name, expected) in [
        ("mud1", "mud", [420, 8, 207, 253, 16, 482, 69, 1766, 1748, 70, 1085, 1080]),
        ("mud1", "valley", [96, 0, 54, 84, 16, 162, 12, 496, 552, 38, 268, 268]),
        ("mud1-1984", "mud", [435, 8, 187, 233, 16, 470, 68, 1516, 1713, 50, 968, 963]),
        ("mud1-1984", "valley", [98, 0, 47, 77, 16, 159, 12, 403, 549, 29, 214, 214]),
    ] {
        let world = original(folder, name);
        let it = world.census();
        let words = [it.rooms, it.maps, it.classes, it.object_words, it.motions, it.objects];
        let lines = [it.mobiles, it.rules, it.exits, it.demons, it.text_entries, it.texts];
        assert_eq!([words, lines].concat(), expected, "{folder}:{name}");
        assert_eq!(world.warnings(), [], "{folder}:{name}");
        assert_eq!(world.liberties(), [], "{folder}:{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_has_its_known_quirks() {
    let world = original("mud1", "mud");
    let mut leaks = Vec::new();
    for (id, room) in world.rooms().iter() {
        for &object in &room.fixtures {
            if !matches!(&world[object].placement, Placement::Fixed(rooms) if rooms.contains(&id)) {
                leaks.push((&*world[object].name, &*room.name));
            }
        }
    }
    assert_eq!(leaks, [("tunview", "bunker")]);

    let mut objects = world.objects().iter().map(|(_, object)| object);
    let heavy = objects.find(|object| object.weight != world[object.kind].weight).unwrap();
    assert_eq!(world.locate(heavy.span).to_string(), "MUD.TXT:4639");
    assert_eq!(heavy.weight, world[heavy.kind].weight + 2000);

    let dead =
        world.rules().iter().filter(|(_, it)| [it.object, it.instrument].contains(&Slot::Never));
    let lines: Vec<_> = dead.map(|(_, rule)| world.locate(rule.span).line).collect();
    assert_eq!(lines, [2935, 2936, 2937, 2938, 2991, 3436, 3879, 78]);
}
