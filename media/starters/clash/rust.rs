// showdown: clash
//
// Each turn, read the state and print one line of orders, such as "0 ATTACK 7;1 MOVE 8,9;2 FLEE 7".
// Standard output is for orders alone. To log, use eprintln!: "@3 hello" labels robot 3.
#![allow(dead_code)]

/// A range is 0 (up to 3 m), 1 (8 m), 2 (15 m) or 3. Fields of a higher league are 0.
struct Robot {
    id: i32,
    ally: bool,
    health: i32,
    shield: i32,
    action: String,
    targets: Vec<i32>,
    /// From league 2: to the nearest enemy, and to the nearest wall.
    ranges: [i32; 2],
    /// From league 3: by health, shield, their sum, distance to a wall, and distance to an enemy.
    ranks: [i32; 5],
}

/// Another robot, as one of yours sees it.
struct Seen {
    id: i32,
    ally: bool,
    range: i32,
    dist_rank: i32,
    /// From league 2: your robot's shield, health and their sum, against this one's.
    comparisons: [i32; 3],
}

fn read_words() -> Vec<String> {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.split_whitespace().map(String::from).collect()
}

fn number(word: &str) -> i32 {
    word.parse().unwrap()
}

fn read_robot() -> Robot {
    let words = read_words();
    let at = |index: usize| number(&words[index]);
    Robot {
        id: at(0),
        ally: words[1] == "ALLY",
        health: at(2),
        shield: at(3),
        action: words[4].clone(),
        targets: words[5].split(',').map(number).collect(),
        ranges: [6, 7].map(at),
        ranks: [8, 9, 10, 11, 12].map(at),
    }
}

fn read_seen() -> Seen {
    let words = read_words();
    let at = |index: usize| number(&words[index]);
    Seen { id: at(0), ally: words[1] != "ENEMY", range: at(2), dist_rank: at(3), comparisons: [4, 5, 6].map(at) }
}

fn choose_order(me: &Robot, others: &[Seen]) -> String {
    let nearest = others.iter().filter(|other| !other.ally).min_by_key(|enemy| enemy.dist_rank).unwrap();
    // Ideas: stop at range 1, fire together at one enemy, and FLEE when me.shield is 0.
    let action = if nearest.range == 0 { "ATTACK" } else { "MOVE" };
    format!("{} {} {}", me.id, action, nearest.id)
}

fn main() {
    let _team_size = number(&read_words()[0]);
    let _arena_size = number(&read_words()[0]);
    loop {
        let ally_count = number(&read_words()[0]) as usize;
        let robot_count = number(&read_words()[0]);
        let robots: Vec<Robot> = (0..robot_count).map(|_| read_robot()).collect();

        // Your own robots come first, and their views follow in the same order. Each starts with the robot itself.
        let mut orders = Vec::new();
        for me in &robots[..ally_count] {
            let view: Vec<Seen> = (0..robot_count).map(|_| read_seen()).collect();
            orders.push(choose_order(me, &view[1..]));
        }
        println!("{}", orders.join(";"));
    }
}
