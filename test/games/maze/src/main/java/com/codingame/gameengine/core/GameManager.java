package com.codingame.gameengine.core;

import com.codingame.game.Referee;
import java.io.*;
import java.util.*;

public class GameManager {
  private static final int SOFT_TIMELIMIT_EXTRA = 50;
  public final List<AbstractMultiplayerPlayer> players = new ArrayList<>();
  public final Map<String, String> parameters = new HashMap<>();
  public final List<String> summary = new ArrayList<>();
  public String view = "{}";
  final List<String> currentTooltips = new ArrayList<>();
  private List<Runnable> registeredModules = new ArrayList<>();
  private boolean initDone, isNewTurn;
  private int turn;
  private Scanner in;
  private PrintStream out;

  public void register(Runnable module) {
    registeredModules.add(module);
  }

  public int getLeagueLevel() {
    return Integer.getInteger("league.level", 4);
  }

  private List<String> read() {
    List<String> lines = new ArrayList<>();
    for (int left = Integer.parseInt(in.nextLine().replaceAll("\\D", "")); left > 0; left--) lines.add(in.nextLine());
    return lines;
  }

  private void write(String command, String text) {
    out.println("[[" + command + "] " + (text.isEmpty() ? "0]" : text.split("\n").length + "]\n" + text));
  }

  private void tell() {
    write("VIEW", isNewTurn ? "KEY_FRAME " + turn + "\n" + view : "INTERMEDIATE_FRAME " + turn);
    if (!isNewTurn) return;
    write("SUMMARY", String.join("\n", summary));
    write("TOOLTIP", String.join("\n", currentTooltips));
    summary.clear();
    currentTooltips.clear();
    isNewTurn = false;
  }

  public void ask(AbstractPlayer player, String input) {
    read();
    tell();
    int limit = turn == 0 ? 2000 : 50;
    write("MONITORING", "");
    write("NEXT_PLAYER_INPUT", input);
    write("NEXT_PLAYER_INFO", player.seat + "\n1\n" + (limit + SOFT_TIMELIMIT_EXTRA));
    List<String> lines = read();
    player.answer = lines.isEmpty() ? null : lines.get(1);
    if (!lines.isEmpty() && Integer.parseInt(lines.get(0)) > limit) player.strikes++;
  }

  void start(InputStream input, PrintStream output) {
    in = new Scanner(input);
    out = output;
    List<String> init = read();
    for (String pair : init.subList(1, init.size())) parameters.put(pair.split("=")[0], pair.split("=")[1]);
    while (players.size() < Integer.parseInt(init.get(0))) {
      AbstractMultiplayerPlayer player = new AbstractMultiplayerPlayer();
      player.seat = players.size();
      player.gameManagerProvider = () -> this;
      players.add(player);
    }
    Referee referee = new Referee(this);
    initDone = true;
    for (isNewTurn = true; referee.play(turn); turn++, isNewTurn = true) registeredModules.forEach(Runnable::run);
    isNewTurn = true;
    tell();
    StringJoiner scores = new StringJoiner("\n");
    for (AbstractPlayer player : players) scores.add(player.seat + " " + player.score);
    write("SCORES", scores.toString());
  }
}
