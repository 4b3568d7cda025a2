// showdown: clash
//
// Each turn, read the state and print one line of orders, such as "0 ATTACK 7;1 MOVE 8,9;2 FLEE 7".
// Standard output is for orders alone. To log, use std::cerr: "@3 hello" labels robot 3.
#include <iostream>
#include <map>
#include <string>
#include <vector>

// A range is 0 (up to 3 m), 1 (8 m), 2 (15 m) or 3. Fields of a higher league are 0.
struct Robot {
  int id, health, shield;
  std::string type, action, targets;                             // Targets are ids joined by commas.
  int enemyRange, borderRange;                                   // From league 2.
  int healthRank, shieldRank, totalRank, borderRank, enemyRank;  // From league 3.
};

// Another robot, as one of yours sees it. The comparisons come in league 2.
struct Seen {
  int id, range, distRank, shieldComp, healthComp, totalComp;
  std::string type;
};

Robot readRobot() {
  Robot r;
  std::cin >> r.id >> r.type >> r.health >> r.shield >> r.action >> r.targets >> r.enemyRange >> r.borderRange;
  std::cin >> r.healthRank >> r.shieldRank >> r.totalRank >> r.borderRank >> r.enemyRank;
  return r;
}

Seen readSeen() {
  Seen s;
  std::cin >> s.id >> s.type >> s.range >> s.distRank >> s.shieldComp >> s.healthComp >> s.totalComp;
  return s;
}

std::string chooseOrder(const Robot& me, const std::vector<Seen>& others) {
  const Seen* nearest = nullptr;
  for (const Seen& other : others) {
    if (other.type == "ENEMY" && (!nearest || other.distRank < nearest->distRank)) nearest = &other;
  }
  // Ideas: stop at range 1, fire together at one enemy, and FLEE when me.shield is 0.
  return std::to_string(me.id) + (nearest->range == 0 ? " ATTACK " : " MOVE ") + std::to_string(nearest->id);
}

int main() {
  int teamSize, arenaSize, allyCount, robotCount;
  std::cin >> teamSize >> arenaSize;
  while (std::cin >> allyCount >> robotCount) {
    std::map<int, Robot> robots;
    for (int i = 0; i < robotCount; i++) {
      Robot robot = readRobot();
      robots[robot.id] = robot;
    }

    std::string orders;
    for (int i = 0; i < allyCount; i++) {
      // A view starts with the robot that it belongs to.
      Seen onAir = readSeen();
      std::vector<Seen> others;
      for (int j = 1; j < robotCount; j++) others.push_back(readSeen());
      orders += chooseOrder(robots[onAir.id], others) + ";";
    }
    std::cout << orders << std::endl;
  }
}
