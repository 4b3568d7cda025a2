package com.google.inject;

public class Key {
  public static Key get(java.lang.reflect.Type type) {
    return new Key();
  }
}
