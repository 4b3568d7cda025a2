package com.google.inject;

public interface Injector {
  Object getInstance(Key key);
}
