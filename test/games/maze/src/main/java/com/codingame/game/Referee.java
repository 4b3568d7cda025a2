package com.codingame.game;

import com.codingame.gameengine.core.*;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import java.util.*;

/** Each seat takes steps, and scores by where they lead. It keeps state in every kind of static field, as real games do. */
public class Referee {
  static final int SIZE = 20;
  static final List<Integer> SEEN = new ArrayList<>();
  static final int[] VISITS = new int[4];
  static final Random DICE = new Random(7);
  static int nextId, bonus;

  /** Its value depends on when it is first used, so a game that uses it cannot keep its classes. */
  static class Late {
    static final int BONUS = bonus;
  }

  /** It is loaded only in some matches. */
  static class Rare {
    static int count;
  }

  private final GameManager manager;
  private final GraphicEntityModule graphics;
  private final Random random;

  public Referee(GameManager manager) {
    this.manager = manager;
    graphics = new GraphicEntityModule(manager);
    random = new Random(Long.parseLong(manager.parameters.get("seed")));
    bonus = random.nextInt(1000) * manager.getLeagueLevel();
  }

  private int distance() {
    Map<List<Integer>, Integer> steps = new HashMap<>();
    Deque<List<Integer>> open = new ArrayDeque<>(Collections.singleton(Arrays.asList(0, 0)));
    steps.put(open.peek(), 0);
    for (List<Integer> cell; (cell = open.poll()) != null; ) {
      for (int[] way : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        List<Integer> next = Arrays.asList(cell.get(0) + way[0], cell.get(1) + way[1]);
        boolean isOpen = Collections.min(next) >= 0 && Collections.max(next) < SIZE && random.nextInt(8) > 0;
        if (isOpen && steps.putIfAbsent(next, steps.get(cell) + 1) == null) open.add(next);
      }
    }
    return steps.getOrDefault(Arrays.asList(SIZE - 1, SIZE - 1), 0);
  }

  private void step(AbstractMultiplayerPlayer player, String order) {
    int steps = Integer.parseInt(order.replace("STEP ", ""));
    if (steps == 7) player.deactivate("Seven it is, then");
    if (steps == 8 || steps == 9) manager.summary.add("$" + player.seat + " made an invalid move:\n" + (steps == 8 ? "Too far" : "A wall"));
    if (steps == 3 && random.nextInt(300) == 0) player.score += 1000 * Rare.count++;
    SEEN.add(steps);
    player.score += steps + SEEN.size() + VISITS[steps % 4]++ + DICE.nextInt(99) + nextId++;
  }

  /** Whether the match goes on. */
  public boolean play(int turn) {
    for (AbstractMultiplayerPlayer player : manager.players) {
      manager.ask(player, (turn == 0 ? SIZE + " " + nextId + "\n" : "") + distance());
    }
    for (AbstractMultiplayerPlayer player : manager.players) {
      try {
        step(player, player.answer());
      } catch (AbstractPlayer.TimeoutException late) {
        player.deactivate("Timeout!");
      } catch (NumberFormatException odd) {
        player.deactivate("That step is lost on me");
      }
    }
    for (int id = 0; id < 60; id++) graphics.entities.put(id, random.nextDouble());
    boolean isOver = turn + 1 == Integer.parseInt(manager.parameters.getOrDefault("turns", "150"));
    for (AbstractMultiplayerPlayer player : manager.players) {
      if (manager.parameters.containsKey("late")) player.score += player.seat * Late.BONUS;
      if (isOver && player.active && player.seat == 0) player.deactivate("Out of breath");
      if (!player.active) return false;
    }
    return true;
  }
}
