//! The advisor's odds are the frequencies of the real game.

use std::collections::BTreeMap;

use mudlark_wumpus::{Action, Advisor, Cave, Game, Presence, Setup, Start, Stock};

use crate::support::{assert_chance, classic, game, prism, stock, walk, wumpus};

/// Every game that told the hunter the same story, and how often each room held each hazard.
struct Story {
    example: Game,
    games: usize,
    hazards: [[usize; 3]; 7],
}

/// Plays the same three turns in many deals, with stray arrows, bumps and long bat rides.
#[test]
fn the_odds_match_what_was_really_there_in_games_with_the_same_story() {
    let table: [&[usize]; 7] =
        [&[2, 3], &[1, 4, 4], &[1, 3, 5], &[2, 6, 7], &[3, 6], &[4, 5, 7], &[1, 6]];
    let cave = Cave::new("Knot", &table).unwrap();
    let (advisor, start) = (Advisor::new(&cave), "you=1".parse().unwrap());
    let mut stories = BTreeMap::<String, Story>::new();
    for seed in 0..150_000 {
        let setup = Setup::deal(&cave, stock(1, 2, 5), &start, seed).unwrap();
        let mut game = Game::new(setup.clone(), seed);
        let mut told = format!("{:?}", game.knowledge().warnings());
        for turn in 0..3 {
            let out = cave.tunnels(game.knowledge().room());
            let stray = vec![out[0], cave.room(5).unwrap()];
            let shoots = turn == seed % 3;
            let action = if shoots { Action::Shoot(stray) } else { Action::Move(out[1]) };
            let events = game.act(&action).unwrap();
            if game.reveal().is_some() {
                break;
            }
            let knowledge = game.knowledge();
            told += &format!("{events:?}{}{:?}", knowledge.room(), knowledge.warnings());
            let fresh = || Story { example: game.clone(), games: 0, hazards: [[0; 3]; 7] };
            let story = stories.entry(told.clone()).or_insert_with(fresh);
            story.games += 1;
            for (kind, rooms) in [setup.pits(), setup.bats(), &[wumpus(&game)]].iter().enumerate() {
                rooms.iter().for_each(|room| story.hazards[room.number() - 1][kind] += 1);
            }
        }
    }

    stories.retain(|_, story| story.games >= 100);
    for kind in ["Missed", "Bumped", "Snatched, Snatched", "Snatched, Bumped"] {
        assert!(stories.keys().any(|told| told.contains(kind)), "no story has {kind}");
    }
    for story in stories.values() {
        let odds = advisor.odds(story.example.knowledge()).unwrap();
        for (odds, counts) in odds.iter().zip(story.hazards) {
            for (chance, count) in [odds.pit, odds.bats, odds.wumpus].into_iter().zip(counts) {
                assert_chance(count, story.games, chance);
            }
        }
    }
}

#[test]
fn a_first_draft_puts_a_pit_behind_each_tunnel_with_the_textbook_chance() {
    let game = game(&classic(0), "you=1,wumpus=20,pits=2+19,bats=16+17", 0);
    let odds = Advisor::new(&classic(0)).odds(game.knowledge()).unwrap();
    // Ways to fill the 16 far rooms with any other pit, then the Wumpus, then the two bats.
    let (one_near, two_near) = (16.0 * 15.0 * 91.0, 16.0 * 105.0);
    let expected = (one_near + 2.0 * two_near) / (3.0 * one_near + 3.0 * two_near);
    assert!((odds[1].pit - expected).abs() < 1e-12, "{} is not {expected}", odds[1].pit);
    assert_eq!((odds[1].bats, odds[1].wumpus), (0.0, 0.0));
}

#[test]
fn warnings_from_several_rooms_combine_into_a_proof() {
    let mut game = game(&classic(0), "you=1,wumpus=20,pits=3+19,bats=16+17", 0);
    [8, 9, 10, 2].into_iter().for_each(|room| assert_eq!(walk(&mut game, room), []));
    assert_eq!(Advisor::new(&classic(0)).notes(game.knowledge())[2].pit, Presence::Yes);
}

/// Blunders about, in caves on both sides of the limit of exact inference.
#[test]
fn nothing_false_is_ever_proved() {
    for cave in [classic(0), classic(4), prism(40)] {
        let advisor = Advisor::new(&cave);
        for seed in 0..300 {
            let stock = if seed % 2 == 0 { Stock::default() } else { stock(0, 3, 9) };
            let setup = Setup::deal(&cave, stock, &Start::default(), seed).unwrap();
            let mut game = Game::new(setup.clone(), seed);
            for turn in 0..20 {
                let lair = [wumpus(&game)];
                for (room, note) in cave.rooms().zip(advisor.notes(game.knowledge())) {
                    let claims = [note.pit, note.bats, note.wumpus];
                    for (claim, rooms) in
                        claims.into_iter().zip([setup.pits(), setup.bats(), &lair])
                    {
                        let wrong =
                            if rooms.contains(&room) { Presence::No } else { Presence::Yes };
                        assert_ne!(claim, wrong, "{} seed {seed}, room {room}", cave.name());
                    }
                }
                let to = cave.tunnels(game.knowledge().room())[(seed as usize + turn * turn) % 3];
                let shoots = turn % 5 == 2;
                game.act(&if shoots { Action::Shoot(vec![to]) } else { Action::Move(to) }).unwrap();
                if game.reveal().is_some() {
                    break;
                }
            }
        }
    }
}
