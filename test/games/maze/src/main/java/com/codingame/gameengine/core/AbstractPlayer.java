package com.codingame.gameengine.core;

import java.util.function.Supplier;

public class AbstractPlayer {
  public static class TimeoutException extends Exception {}

  Supplier<GameManager> gameManagerProvider;
  public int seat, score;
  String answer;
  int strikes;

  public String answer() throws TimeoutException {
    if (answer == null || strikes >= 3) throw new TimeoutException();
    return answer;
  }
}
