// showdown: clash
//
// Each turn, read the state and print one line of orders, such as "0 ATTACK 7;1 MOVE 8,9;2 FLEE 7".
// Standard output is for orders alone. To log, use System.err: "@3 hello" labels robot 3.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.*;

class Player {
  static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
  static StringTokenizer words = new StringTokenizer("");

  /** A range is 0 (up to 3 m), 1 (8 m), 2 (15 m) or 3. Fields of a higher league are 0. */
  static class Robot {
    final int id = number();
    final String type = word();
    final int health = number(), shield = number();
    final String action = word();
    final String[] targets = word().split(",");
    // From league 2.
    final int enemyRange = number(), borderRange = number();
    // From league 3.
    final int healthRank = number(), shieldRank = number(), totalRank = number();
    final int borderRank = number(), enemyRank = number();
  }

  /** Another robot, as one of yours sees it. The comparisons come in league 2. */
  static class Seen {
    final int id = number();
    final String type = word();
    final int range = number(), distRank = number();
    final int shieldComp = number(), healthComp = number(), totalComp = number();
  }

  static String chooseOrder(Robot me, List<Seen> others) {
    Seen nearest = null;
    for (Seen other : others) {
      if (other.type.equals("ENEMY") && (nearest == null || other.distRank < nearest.distRank)) nearest = other;
    }
    // Ideas: stop at range 1, fire together at one enemy, and FLEE when me.shield is 0.
    return me.id + (nearest.range == 0 ? " ATTACK " : " MOVE ") + nearest.id;
  }

  public static void main(String[] args) {
    int teamSize = number();
    int arenaSize = number();
    while (true) {
      int allyCount = number();
      int robotCount = number();
      Map<Integer, Robot> robots = new HashMap<>();
      for (int i = 0; i < robotCount; i++) {
        Robot robot = new Robot();
        robots.put(robot.id, robot);
      }

      List<String> orders = new ArrayList<>();
      for (int i = 0; i < allyCount; i++) {
        // A view starts with the robot that it belongs to.
        Seen onAir = new Seen();
        List<Seen> others = new ArrayList<>();
        for (int j = 1; j < robotCount; j++) others.add(new Seen());
        orders.add(chooseOrder(robots.get(onAir.id), others));
      }
      System.out.println(String.join(";", orders));
    }
  }

  // A Scanner would be slow enough to matter in 50 ms.
  static String word() {
    try {
      while (!words.hasMoreTokens()) {
        String line = in.readLine();
        if (line == null) System.exit(0);
        words = new StringTokenizer(line);
      }
    } catch (IOException error) {
      throw new RuntimeException(error);
    }
    return words.nextToken();
  }

  static int number() {
    return Integer.parseInt(word());
  }
}
