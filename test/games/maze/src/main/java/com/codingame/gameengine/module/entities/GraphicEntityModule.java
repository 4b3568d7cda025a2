package com.codingame.gameengine.module.entities;

import com.codingame.gameengine.core.GameManager;
import java.util.*;

public class GraphicEntityModule implements Runnable {
  public final Map<Integer, Double> entities = new TreeMap<>();
  private final GameManager manager;

  public GraphicEntityModule(GameManager manager) {
    this.manager = manager;
    manager.register(this);
  }

  public void run() {
    StringJoiner frame = new StringJoiner(";", "\"", "\"");
    entities.forEach((id, alpha) -> frame.add(String.format(Locale.ROOT, "%d %.2f", id, alpha)));
    manager.view = frame.toString();
  }
}
