package com.google.inject.util;

import java.lang.reflect.Type;

public class Types {
  public static Type newParameterizedType(Type raw, Type... arguments) {
    return raw;
  }
}
