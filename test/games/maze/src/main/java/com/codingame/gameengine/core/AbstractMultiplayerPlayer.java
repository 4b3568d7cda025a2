package com.codingame.gameengine.core;

public class AbstractMultiplayerPlayer extends AbstractPlayer {
  public boolean active = true;

  public void deactivate(String reason) {
    active = false;
    gameManagerProvider.get().currentTooltips.add(reason + "\n" + seat);
  }
}
