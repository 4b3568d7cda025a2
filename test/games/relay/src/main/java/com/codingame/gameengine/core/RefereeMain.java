package com.codingame.gameengine.core;

import java.io.*;
import java.util.*;

/**
 * A stand-in with the entry point of CodinGame's SDK, and its habits: a static counter, a Scanner that it closes, and a
 * last GET_GAME_INFO that it never reads. Each seat runs 1 to 3 steps a turn, and the first to the goal wins.
 */
public class RefereeMain {
  private static boolean inProduction;
  private static int batons;

  private static Scanner in;
  private static PrintStream out;

  public static void main(String[] args) {
    inProduction = true;
    start(System.in, System.out);
  }

  private static List<String> read() {
    List<String> lines = new ArrayList<>();
    for (int left = Integer.parseInt(in.nextLine().replaceAll("\\D", "")); left > 0; left--) lines.add(in.nextLine());
    return lines;
  }

  private static void write(String command, Object... lines) {
    out.println("[[" + command + "] " + lines.length + "]");
    for (Object line : lines) out.println(line);
  }

  private static void misbehave(String fault) {
    if (fault.equals("throw")) throw new IllegalStateException("dropped the baton");
    if (fault.equals("exit")) System.exit(3);
    while (fault.equals("hang")) Thread.yield();
    while (fault.equals("flood")) write("INFOS", new String(new char[9999]).replace('\0', 'x'));
  }

  public static void start(InputStream input, PrintStream output) {
    in = new Scanner(input);
    out = output;
    if (!inProduction) throw new IllegalStateException("not in production");
    List<String> init = read();
    Map<String, String> given = new HashMap<>();
    for (String pair : init.subList(1, init.size())) given.put(pair.split("=")[0], pair.split("=")[1]);
    int[] places = new int[Integer.parseInt(init.get(0))];
    int goal = 3 * Integer.getInteger("league.level", 3) + new Random(Long.parseLong(given.get("seed"))).nextInt(6);
    int baton = batons++;
    List<String> summary = new ArrayList<>(), tooltips = new ArrayList<>();
    for (int turn = 0; ; turn++) {
      write("VIEW", "KEY_FRAME " + turn, Arrays.toString(places));
      write("SUMMARY", summary.toArray());
      write("TOOLTIP", tooltips.toArray());
      summary.clear();
      tooltips.clear();
      if (Arrays.stream(places).max().getAsInt() >= goal || Arrays.stream(places).filter(place -> place >= 0).count() < 2 || turn > 30) break;
      if (turn == 0) write("MONITORING");
      if (turn == 1 && !given.get("seed").equals(given.get("spare"))) misbehave(given.getOrDefault("fault", ""));
      for (int seat = 0, asked = 0; seat < places.length; seat++) {
        if (places[seat] < 0) continue;
        read();
        if (asked++ > 0) write("VIEW", "INTERMEDIATE_FRAME " + turn);
        write("NEXT_PLAYER_INPUT", baton + " " + places[seat] + " " + goal);
        write("NEXT_PLAYER_INFO", seat, 1, turn == 0 ? 1000 : 100);
        List<String> answer = read();
        String order = answer.isEmpty() ? null : answer.get(1);
        if (order == null || !order.matches("\\d")) {
          tooltips.addAll(Arrays.asList(order == null ? "Timeout!" : "Expected a digit but got '" + order + "'", "" + seat));
          places[seat] = -1;
        } else if (Integer.parseInt(order) > 3) {
          summary.add("\u00a4RED\u00a4$" + seat + " cannot run " + order + " steps\u00a7RED\u00a7");
        } else {
          summary.add("$" + seat + " runs to " + (places[seat] += Integer.parseInt(order)));
          if (places[seat] >= goal) tooltips.addAll(Arrays.asList("$" + seat + " is home", "" + seat));
        }
      }
    }
    String[] scores = new String[places.length];
    for (int seat = 0; seat < places.length; seat++) scores[seat] = seat + " " + places[seat];
    write("SCORES", (Object[]) scores);
    in.close();
  }
}
