package com.google.inject;

import java.util.function.Supplier;

public class Guice {
  public static Injector createInjector(Iterable<?> modules) {
    return key -> ((Supplier<?>) modules.iterator().next()).get();
  }
}
