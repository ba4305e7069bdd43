//! Layouts, and the maps drawn from them.

use mudlark_wumpus::layout::Layout;
use mudlark_wumpus::{Cave, CaveFile, Classic};

use crate::support::{Player, classic, numbers, prism, table};

fn caves() -> Vec<Cave> {
    let well = CaveFile::read("", CaveFile::TEMPLATE.as_bytes()).unwrap().cave().clone();
    let uneven: [&[usize]; 6] = [&[2, 2, 2], &[1, 3], &[2, 2, 3], &[5], &[], &[]];
    let own = [well, prism(32), Cave::new("Uneven", &uneven).unwrap()];
    Classic::ALL.map(Classic::cave).into_iter().chain(own).collect()
}

#[test]
fn a_layout_draws_every_tunnel_once_from_room_to_room() {
    for cave in caves().into_iter().chain([prism(500)]) {
        let layout = Layout::of(&cave);
        let mut drawn = vec![Vec::new(); cave.size()];
        for tunnel in &layout.tunnels {
            drawn[tunnel.from.number() - 1].push(tunnel.to.number());
            if !tunnel.one_way && tunnel.from != tunnel.to {
                drawn[tunnel.to.number() - 1].push(tunnel.from.number());
            }
            let points = tunnel.strokes.concat();
            for (room, end) in [(tunnel.from, points[0]), (tunnel.to, points[points.len() - 1])] {
                let gap = layout.rooms[room.number() - 1].1 - end;
                assert!(gap.x.abs() + gap.y.abs() < 1e-9);
            }
            let (across, down) = (0.0..=layout.size.x, 0.0..=layout.size.y);
            assert!(points.iter().all(|at| across.contains(&at.x) && down.contains(&at.y)));
        }
        drawn.iter_mut().for_each(|row| row.sort_unstable());
        assert_eq!(drawn, table(&cave), "{}", cave.name());
    }
}

#[test]
fn a_map_names_every_room_and_fits_the_screen() {
    for (cave, columns) in caves().into_iter().flat_map(|cave| [(cave.clone(), 80), (cave, 40)]) {
        let mut player = Player::new(Some(cave.clone()), "", 1);
        player.screen.columns = Some(columns);
        let map = player.says("map");
        assert!(map.is_ascii() && map.lines().all(|line| line.len() < columns), "{map}");
        assert!(columns < 80 || map.lines().count() < 24, "{map}");
        let picture = map.split("[1] you").next().unwrap();
        let labels = picture.split(|c: char| !c.is_ascii_digit() && c != '~');
        let named: Vec<usize> = labels.filter_map(|label| label.parse().ok()).collect();
        let rooms = numbers(&cave.rooms().collect::<Vec<_>>());
        assert!(rooms.iter().all(|room| named.contains(room)), "{map}");
    }
}

#[test]
fn a_map_shows_what_the_hunter_knows() {
    let mut player = Player::new(Some(classic(0)), "you=1,wumpus=20,pits=3+19,bats=16+17", 0);
    ["8", "9", "10", "2", "1", "5", "4"].iter().for_each(|room| drop(player.says(room)));
    let map = player.says("map");
    for label in ["[4]d", "(2)d", "(8)", "3P", "7+", "14?"] {
        assert!(map.contains(label), "no {label} in\n{map}");
    }
    assert!(!map.contains("20W") && !map.contains("16B"), "{map}");
}

#[test]
fn a_large_caves_map_shows_the_rooms_nearby() {
    let map = Player::new(Some(prism(10_000)), "you=5000", 0).says("map");
    assert!(map.contains("[5000]") && map.contains("rooms nearest to you, of 10000"), "{map}");
}

#[test]
fn a_host_of_tunnels_between_two_rooms_is_drawn_as_eight() {
    let mut rooms: Vec<_> = (1..=6).map(|room| vec![room % 6 + 1]).collect();
    rooms[0] = [[1; 1000], [2; 1000]].concat();
    rooms[1].extend([1; 999]);
    let tunnels = Layout::of(&Cave::new("Knot", &rooms).unwrap()).tunnels;
    let from_the_first = || tunnels.iter().filter(|tunnel| tunnel.from.number() == 1);
    assert_eq!(from_the_first().count(), 8 + 8);
    assert_eq!(from_the_first().filter(|tunnel| tunnel.one_way).count(), 1);
}
