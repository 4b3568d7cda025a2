package com.codingame.gameengine.core;

import java.io.*;

public class RefereeMain {
  public static void main(String[] args) {
    start(System.in, System.out);
  }

  public static void start(InputStream in, PrintStream out) {
    new GameEngineModule().get().start(in, out);
  }
}

class GameEngineModule implements java.util.function.Supplier<GameManager> {
  public GameManager get() {
    return new GameManager();
  }
}
